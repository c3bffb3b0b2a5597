<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="app_name">SET 3D</string>
    <color name="felt">#124239</color>

    <style name="Table" parent="android:Theme.Material.NoActionBar">
        <item name="android:windowBackground">@drawable/launch</item>
        <item name="android:windowLayoutInDisplayCutoutMode">always</item>
    </style>

    <style name="Game" parent="Table" />
</resources>
