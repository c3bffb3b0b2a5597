//! The page that the game runs in. `web/page/host.ts` implements it, and says what each call does.

use std::cell::OnceCell;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The object that the page starts the game with.
    #[derive(Clone)]
    pub type Page;

    #[wasm_bindgen(method, getter)]
    pub fn url(this: &Page) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn server(this: &Page) -> Option<String>;
    #[wasm_bindgen(method, getter = isRecovering)]
    pub fn is_recovering(this: &Page) -> bool;
    #[wasm_bindgen(method, getter = hasMouse)]
    pub fn has_mouse(this: &Page) -> bool;
    #[wasm_bindgen(method, getter = canShare)]
    pub fn can_share(this: &Page) -> bool;
    #[wasm_bindgen(method, getter)]
    pub fn width(this: &Page) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn height(this: &Page) -> u32;

    #[wasm_bindgen(method)]
    pub fn insets(this: &Page) -> Vec<f32>;
    #[wasm_bindgen(method, js_name = isHidden)]
    pub fn is_hidden(this: &Page) -> bool;
    #[wasm_bindgen(method)]
    pub fn summon(this: &Page, volume: f64);
    #[wasm_bindgen(method, js_name = keepAwake)]
    pub fn keep_awake(this: &Page, awake: bool);
    #[wasm_bindgen(method)]
    pub fn vibrate(this: &Page, pattern_ms: Vec<u32>);
    #[wasm_bindgen(method)]
    pub fn copy(this: &Page, text: &str) -> bool;
    #[wasm_bindgen(method)]
    pub fn share(this: &Page, link: &str);
    #[wasm_bindgen(method, js_name = saveFile)]
    pub fn save_file(this: &Page, name: &str, content: Vec<u8>);
    #[wasm_bindgen(method, catch, js_name = openFile)]
    pub async fn open_file(this: &Page, max_bytes: u32) -> Result<Option<Uint8Array>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = fetchSound)]
    pub async fn fetch_sound(this: &Page, path: &str) -> Result<DecodedSound, JsValue>;

    #[wasm_bindgen(method)]
    pub fn show(this: &Page, screen_json: &str);
    #[wasm_bindgen(method, js_name = takeRequests)]
    pub fn take_requests(this: &Page) -> String;
    #[wasm_bindgen(method)]
    pub fn describe(this: &Page, json: &str);

    #[wasm_bindgen(method, catch)]
    pub async fn transact(this: &Page, wanted: Array, work: JsValue) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = readSecrets)]
    pub fn read_secrets(this: &Page) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = writeSecrets)]
    pub fn write_secrets(this: &Page, text: &str) -> Result<(), JsValue>;

    /// The Web Audio API's `AudioBuffer`.
    pub type DecodedSound;

    #[wasm_bindgen(method, getter = sampleRate)]
    pub fn sample_rate(this: &DecodedSound) -> u32;
    #[wasm_bindgen(method, getter = numberOfChannels)]
    pub fn channels(this: &DecodedSound) -> u32;
    #[wasm_bindgen(method, js_name = getChannelData)]
    pub fn samples(this: &DecodedSound, channel: u32) -> Vec<f32>;

    #[wasm_bindgen(js_name = String)]
    fn stringify(value: &JsValue) -> String;
}

thread_local! {
    static PAGE: OnceCell<Page> = const { OnceCell::new() };
}

pub fn install(page: Page) {
    PAGE.with(|cell| _ = cell.set(page));
}

pub fn page() -> Page {
    PAGE.with(|cell| cell.get().cloned()).expect("the page is installed as the game starts")
}

/// What the page has thrown, in words.
pub fn reason(thrown: JsValue) -> String {
    stringify(&thrown)
}
