//! The game on Android. The other side of each call is a method of `MainActivity.java`.

#![cfg(target_os = "android")]
#![expect(unsafe_code, reason = "the system finds the entry point by name, and JNI takes pointers")]

use bevy::{
    android::{ANDROID_APP, android_activity::AndroidApp},
    prelude::*,
};
use jni::{
    Env, JavaVM, jni_sig, jni_str,
    objects::{JIntArray, JObject, JString},
    refs::Global,
};
use set3d::{Launch, platform::*};

#[unsafe(no_mangle)]
fn android_main(app: AndroidApp) {
    let save_dir = app.internal_data_path().expect("every app has a folder of its own");
    ANDROID_APP.set(app.clone()).expect("MainActivity ends the process with itself");
    set3d::app(Platform::phone(save_dir, Android(app)), Launch::default()).run();
}

struct Android(AndroidApp);

impl Android {
    /// Calls into the activity. A call that throws is logged, and the game goes on without it.
    fn call<T>(
        &self,
        call: impl FnOnce(&mut Env, &JObject) -> jni::errors::Result<T>,
    ) -> Option<T> {
        let raw = self.0.activity_as_ptr().cast();
        let result = JavaVM::singleton().and_then(|vm| {
            vm.attach_current_thread(|env| {
                // SAFETY: it is a global reference, valid for as long as `self.0` is.
                let activity = unsafe { env.as_cast_raw::<Global<JObject>>(&raw)? };
                call(env, &activity)
            })
        });
        result.inspect_err(|error| warn!("a call to the activity failed: {error}")).ok()
    }

    fn call_with_text(&self, method: &jni::strings::JNIStr, text: &str) -> Option<()> {
        self.call(|env, activity| {
            let (text, signature) = (env.new_string(text)?, jni_sig!("(Ljava/lang/String;)V"));
            env.call_method(activity, method, signature, &[(&text).into()])?.v()
        })
    }
}

impl SafeArea for Android {
    fn insets(&self, window: &Window) -> BorderRect {
        let mut pixels = [0; 4];
        self.call(|env, activity| {
            let array =
                env.call_method(activity, jni_str!("insets"), jni_sig!("()[I"), &[])?.l()?;
            env.cast_local::<JIntArray>(array)?.get_region(env, 0, &mut pixels)
        });
        let [left, top, right, bottom] = pixels.map(|it| it as f32 / window.scale_factor());
        BorderRect { min_inset: Vec2::new(left, top), max_inset: Vec2::new(right, bottom) }
    }
}

impl Haptics for Android {
    fn vibrate(&self, haptic: Haptic) {
        // The numbers of VibrationEffect's EFFECT_TICK, _CLICK, _DOUBLE_CLICK and _HEAVY_CLICK.
        let effect: i32 = match haptic {
            Haptic::Pick => 2,
            Haptic::Set => 0,
            Haptic::Wrong => 1,
            Haptic::End => 5,
        };
        self.call(|env, activity| {
            env.call_method(activity, jni_str!("vibrate"), jni_sig!("(I)V"), &[effect.into()])?.v()
        });
    }
}

impl Share for Android {
    fn share(&self, link: &str) {
        self.call_with_text(jni_str!("share"), link);
    }
}

impl SystemClipboard for Android {
    fn copy(&self, text: &str) -> bool {
        self.call_with_text(jni_str!("copy"), text).is_some()
    }

    fn paste(&self) -> Option<String> {
        self.call(|env, activity| {
            let signature = jni_sig!("()Ljava/lang/String;");
            let text = env.call_method(activity, jni_str!("paste"), signature, &[])?.l()?;
            env.cast_local::<JString>(text)?.try_to_string(env)
        })
    }
}

impl Attention for Android {
    fn keep_awake(&self, awake: bool) {
        self.call(|env, activity| {
            env.call_method(activity, jni_str!("keepAwake"), jni_sig!("(Z)V"), &[awake.into()])?.v()
        });
    }

    fn is_playing_music(&self) -> bool {
        self.call(|env, activity| {
            env.call_method(activity, jni_str!("wasPlayingMusic"), jni_sig!("()Z"), &[])?.z()
        }) == Some(true)
    }

    fn go_to_background(&self) {
        self.call(|env, activity| {
            env.call_method(activity, jni_str!("goToBackground"), jni_sig!("()V"), &[])?.v()
        });
    }
}
