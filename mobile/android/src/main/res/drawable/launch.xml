<?xml version="1.0" encoding="utf-8"?>
<layer-list xmlns:android="http://schemas.android.com/apk/res/android">
    <item android:drawable="@color/felt" />
    <item
        android:width="240dp"
        android:height="240dp"
        android:drawable="@drawable/cards"
        android:gravity="center" />
</layer-list>
