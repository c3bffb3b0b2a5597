package app.set3d;

import android.app.NativeActivity;
import android.content.ClipData;
import android.content.ClipboardManager;
import android.content.Intent;
import android.graphics.Insets;
import android.media.AudioManager;
import android.net.wifi.WifiManager;
import android.os.Bundle;
import android.os.Process;
import android.os.VibrationEffect;
import android.os.Vibrator;
import android.view.WindowInsets;
import android.view.WindowInsetsController;

/** Holds the game's window. Its public methods are for mobile/src/android.rs, on the game's thread. */
public final class MainActivity extends NativeActivity {
    private volatile Insets insets = Insets.NONE;
    private volatile boolean wasPlayingMusic;
    private WifiManager.MulticastLock broadcasts;

    @Override
    @SuppressWarnings("deprecation") // From Android 15, every window reaches the edges anyway.
    protected void onCreate(Bundle state) {
        // Once the game has started, its own sound counts as music too.
        wasPlayingMusic = getSystemService(AudioManager.class).isMusicActive();
        super.onCreate(state);
        setVolumeControlStream(AudioManager.STREAM_MUSIC);
        getWindow().setDecorFitsSystemWindows(false);
        getWindow().getDecorView().setOnApplyWindowInsetsListener((view, all) -> {
            insets = all.getInsets(WindowInsets.Type.displayCutout() | WindowInsets.Type.systemBars());
            return view.onApplyWindowInsets(all);
        });
        WifiManager wifi = getApplicationContext().getSystemService(WifiManager.class);
        broadcasts = wifi == null ? null : wifi.createMulticastLock("set3d");
    }

    @Override
    protected void onStart() {
        super.onStart();
        if (broadcasts != null) {
            broadcasts.acquire();
        }
    }

    @Override
    protected void onStop() {
        if (broadcasts != null) {
            broadcasts.release();
        }
        super.onStop();
    }

    @Override
    public void onWindowFocusChanged(boolean hasFocus) {
        super.onWindowFocusChanged(hasFocus);
        WindowInsetsController bars = getWindow().getInsetsController();
        if (hasFocus && bars != null) {
            bars.setSystemBarsBehavior(WindowInsetsController.BEHAVIOR_SHOW_TRANSIENT_BARS_BY_SWIPE);
            bars.hide(WindowInsets.Type.systemBars());
        }
    }

    /** The game saved when it lost its window. The superclass would wait for ever for it to return. */
    @Override
    protected void onDestroy() {
        Process.killProcess(Process.myPid());
        super.onDestroy();
    }

    /** Left, top, right and bottom. The sides are equal, since nothing tells the game of a half turn. */
    public int[] insets() {
        Insets now = insets;
        int side = Math.max(now.left, now.right);
        return new int[] {side, now.top, side, now.bottom};
    }

    public void vibrate(int effect) {
        getSystemService(Vibrator.class).vibrate(VibrationEffect.createPredefined(effect));
    }

    public void copy(String text) {
        getSystemService(ClipboardManager.class).setPrimaryClip(ClipData.newPlainText(getTitle(), text));
    }

    public void share(String link) {
        Intent send = new Intent(Intent.ACTION_SEND).setType("text/plain").putExtra(Intent.EXTRA_TEXT, link);
        startActivity(Intent.createChooser(send, null));
    }

    public String paste() {
        ClipData clip = getSystemService(ClipboardManager.class).getPrimaryClip();
        return clip == null ? "" : clip.getItemAt(0).coerceToText(this).toString();
    }

    public void keepAwake(boolean awake) {
        runOnUiThread(() -> getWindow().getDecorView().setKeepScreenOn(awake));
    }

    public boolean wasPlayingMusic() {
        return wasPlayingMusic;
    }

    public void goToBackground() {
        runOnUiThread(() -> moveTaskToBack(true));
    }
}
