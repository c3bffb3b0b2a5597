//! The executable that Xcode puts into the iOS app.

#[cfg(target_os = "ios")]
mod ios;

fn main() -> impl std::process::Termination {
    cfg_select! {
        target_os = "ios" => ios::run(),
        _ => Err::<(), _>("this is the iOS app; on a desktop, run set3d"),
    }
}
