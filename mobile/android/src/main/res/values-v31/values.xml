<?xml version="1.0" encoding="utf-8"?>
<resources>
    <!-- From Android 12, the system draws the launch screen itself, round the app's icon. -->
    <style name="Game" parent="Table">
        <item name="android:windowSplashScreenBackground">@color/felt</item>
    </style>
</resources>
