//! The game on iOS.

#![expect(unsafe_code, reason = "UIKit is reached through Objective-C")]

use bevy::{
    ecs::system::NonSendMarker, prelude::*, window::RawHandleWrapper, winit::WINIT_WINDOWS,
};
use objc2::{ClassType, MainThreadMarker, MainThreadOnly, define_class, rc::Retained};
use objc2_avf_audio::{AVAudioSession, AVAudioSessionCategoryAmbient};
use objc2_foundation::{NSArray, NSObject, NSObjectProtocol, NSString};
use objc2_ui_kit::{
    UIActivityViewController, UIApplication, UIImpactFeedbackGenerator,
    UINotificationFeedbackGenerator, UINotificationFeedbackType, UIPasteboard, UISceneDelegate,
    UISelectionFeedbackGenerator, UIView, UIWindowScene, UIWindowSceneDelegate,
};
use raw_window_handle::RawWindowHandle;
use set3d::{Launch, platform::*};
use set3d_storage::save::default_save_dir;

pub fn run() -> AppExit {
    let main_thread = MainThreadMarker::new().expect("main calls this");
    mix_with_other_apps();
    let save_dir = default_save_dir().expect("every app has a home folder");
    // UIKit looks the class up by name, so it has to be registered by now.
    SceneDelegate::class();
    set3d::app(
        Platform::phone(save_dir, Ios { main_thread, haptics: default() }),
        Launch::default(),
    )
    .add_systems(First, put_window_in_scene)
    .run()
}

define_class!(
    /// From the iOS 27 SDK on, an app has to have scenes, and winit does not know of them. All that
    /// it listens to still comes from the application, so this has nothing to do.
    // SAFETY: NSObject may be subclassed, and the methods of both protocols are all optional.
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    #[name = "Set3DSceneDelegate"]
    struct SceneDelegate;

    unsafe impl NSObjectProtocol for SceneDelegate {}
    unsafe impl UISceneDelegate for SceneDelegate {}
    unsafe impl UIWindowSceneDelegate for SceneDelegate {}
);

/// A window that is in no scene is never shown.
fn put_window_in_scene(handle: Single<&RawHandleWrapper>, _on_main_thread: NonSendMarker) {
    let RawWindowHandle::UiKit(handle) = handle.get_window_handle() else { return };
    // SAFETY: it is winit's view, which the wrapper keeps alive, and this is the main thread.
    let view = unsafe { handle.ui_view.cast::<UIView>().as_ref() };
    if let Some(window) = view.window().filter(|window| window.windowScene().is_none()) {
        let scenes = UIApplication::sharedApplication(view.mtm()).connectedScenes();
        if let Some(scene) = scenes.iter().find_map(|scene| scene.downcast::<UIWindowScene>().ok())
        {
            window.setWindowScene(Some(&scene));
            window.makeKeyAndVisible();
        }
    }
}

/// It has to come before the first sound, because the default category stops the player's music.
fn mix_with_other_apps() {
    // SAFETY: the constant is the framework's own, and the session may be set up at any time.
    let result = unsafe {
        AVAudioSessionCategoryAmbient
            .map(|it| AVAudioSession::sharedInstance().setCategory_error(it))
    };
    if let Some(Err(error)) = result {
        eprintln!("the audio session cannot mix with other apps: {error}");
    }
}

struct Ios {
    main_thread: MainThreadMarker,
    /// Made at the first use, since UIKit is not running when `main` starts.
    haptics: std::cell::OnceCell<Generators>,
}

struct Generators {
    selection: Retained<UISelectionFeedbackGenerator>,
    impact: Retained<UIImpactFeedbackGenerator>,
    notification: Retained<UINotificationFeedbackGenerator>,
}

impl SafeArea for Ios {
    /// On iOS, winit's inner rectangle is the safe area and its outer one the whole window.
    fn insets(&self, game_window: &Window) -> BorderRect {
        let insets = WINIT_WINDOWS.with_borrow(|all| {
            let window = all.windows.values().next()?;
            let [inner_at, outer_at] =
                [window.inner_position().ok()?, window.outer_position().ok()?]
                    .map(|it| IVec2::new(it.x, it.y).as_vec2());
            let [inner, outer] = [window.inner_size(), window.outer_size()]
                .map(|it| UVec2::new(it.width, it.height).as_vec2());
            let min_inset = inner_at - outer_at;
            Some(BorderRect { min_inset, max_inset: outer - inner - min_inset })
        });
        insets.unwrap_or_default() / game_window.scale_factor()
    }
}

impl Haptics for Ios {
    fn vibrate(&self, haptic: Haptic) {
        let Generators { selection, impact, notification } =
            self.haptics.get_or_init(|| Generators {
                selection: UISelectionFeedbackGenerator::new(self.main_thread),
                impact: UIImpactFeedbackGenerator::new(self.main_thread),
                notification: UINotificationFeedbackGenerator::new(self.main_thread),
            });
        match haptic {
            Haptic::Pick => selection.selectionChanged(),
            Haptic::Set => impact.impactOccurred(),
            Haptic::Wrong => notification.notificationOccurred(UINotificationFeedbackType::Error),
            Haptic::End => notification.notificationOccurred(UINotificationFeedbackType::Success),
        }
    }
}

impl SystemClipboard for Ios {
    fn copy(&self, text: &str) -> bool {
        // SAFETY: only the main thread uses the pasteboard.
        unsafe { UIPasteboard::generalPasteboard().setString(Some(&NSString::from_str(text))) };
        true
    }

    fn paste(&self) -> Option<String> {
        // SAFETY: only the main thread uses the pasteboard.
        unsafe { UIPasteboard::generalPasteboard().string() }.map(|text| text.to_string())
    }
}

impl Share for Ios {
    fn share(&self, link: &str) {
        #[expect(deprecated, reason = "the game has one scene, so its key window is the only one")]
        let window = UIApplication::sharedApplication(self.main_thread).keyWindow();
        let Some(root) = window.and_then(|it| it.rootViewController()) else { return };
        let items = NSArray::from_retained_slice(&[NSString::from_str(link).into()]);
        // SAFETY: a string is one of the kinds of item that the sheet takes.
        let sheet = unsafe {
            let sheet = UIActivityViewController::alloc(self.main_thread);
            UIActivityViewController::initWithActivityItems_applicationActivities(
                sheet, &items, None,
            )
        };
        // An iPad shows it as a popover, and throws unless that has a view to point at.
        if let Some(popover) = sheet.popoverPresentationController() {
            popover.setSourceView(root.view().as_deref());
        }
        root.presentViewController_animated_completion(&sheet, true, None);
    }
}

impl Attention for Ios {
    fn keep_awake(&self, awake: bool) {
        UIApplication::sharedApplication(self.main_thread).setIdleTimerDisabled(awake);
    }

    fn is_playing_music(&self) -> bool {
        // SAFETY: it reads a property of the process's one session.
        unsafe { AVAudioSession::sharedInstance().secondaryAudioShouldBeSilencedHint() }
    }
}
