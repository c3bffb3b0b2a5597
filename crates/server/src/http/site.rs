//! Serves the browser's game, as `packaging/web` builds it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use axum::{
    Router,
    extract::{Request, State},
    http::{
        HeaderMap, HeaderValue, StatusCode,
        header::{
            CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, REFERRER_POLICY, VARY,
            X_CONTENT_TYPE_OPTIONS,
        },
        uri::Authority,
    },
    middleware::{self, Next},
    response::{Html, IntoResponse, Response},
    routing::get,
};
use tower_http::services::ServeDir;

const INDEX: &str = "index.html";

/// The files under this path have their content's hash in their names, so they never change.
const HASHED: &str = "/assets/";

/// How the page begins the address of its preview picture when the site's own was not known.
const RELATIVE_PREVIEW: &str = r#"property="og:image" content="assets/"#;

const NO_SITE: &str = r#"<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>SET: 3D Edition</title>
<h1>This server has no browser game</h1>
<p>To join, paste this page's link into the installed game, under Online.
<p>To serve the game here, use a release archive, or build the site with <code>packaging/web</code>
and start the server with <code>--web-dir dist/web</code>.
"#;

/// Whether a folder holds the site.
pub fn is_site(dir: &Path) -> bool {
    dir.join(INDEX).is_file()
}

/// The site that came with this executable: beside it, or where Linux and macOS keep its data.
pub fn bundled_site() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?;
    let places = ["web", "../share/set3d/web", "../Resources/web"];
    places.into_iter().map(|place| program.with_file_name(place)).find(|dir| is_site(dir))
}

struct SiteConfig {
    dir: PathBuf,
    is_secure: bool,
}

/// The routes of the site in `dir`, or of a page that says how to get one.
pub fn routes(dir: Option<PathBuf>, is_secure: bool) -> Router {
    let Some(dir) = dir else {
        return Router::new().route("/", get(async || (StatusCode::NOT_FOUND, Html(NO_SITE))));
    };
    let files = ServeDir::new(&dir).precompressed_br().precompressed_gzip();
    let files = files.append_index_html_on_directories(false);
    Router::new()
        .route("/", get(index))
        .route_service("/{file}", files.clone())
        .route_service("/assets/{*file}", files)
        .layer(middleware::from_fn(add_headers))
        .with_state(Arc::new(SiteConfig { dir, is_secure }))
}

/// The page, with its preview picture's whole URL, which chat programs need to unfurl a link.
async fn index(State(site): State<Arc<SiteConfig>>, headers: HeaderMap) -> Response {
    let Ok(page) = tokio::fs::read_to_string(site.dir.join(INDEX)).await else {
        return (StatusCode::NOT_FOUND, Html(NO_SITE)).into_response();
    };
    // An authority cannot hold a quotation mark or an angle bracket, so it stays inside the attribute.
    let Some(host) = headers.get(HOST).and_then(|it| Authority::try_from(it.as_bytes()).ok())
    else {
        return Html(page).into_response();
    };
    let is_proxied_tls = headers.get("x-forwarded-proto").is_some_and(|it| it == "https");
    let scheme = if site.is_secure || is_proxied_tls { "https" } else { "http" };
    let whole = RELATIVE_PREVIEW.replace("assets/", &format!("{scheme}://{host}/assets/"));
    Html(page.replace(RELATIVE_PREVIEW, &whole)).into_response()
}

async fn add_headers(request: Request, next: Next) -> Response {
    let is_hashed = request.uri().path().starts_with(HASHED);
    let mut response = next.run(request).await;
    let caching = match is_hashed && response.status().as_u16() < 400 {
        true => "public, max-age=31536000, immutable",
        false => "no-cache",
    };
    for (name, value) in [
        (CACHE_CONTROL, caching),
        (VARY, "accept-encoding"),
        // The page carries the rest of its policy itself, so that it holds on any host.
        (CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
        (REFERRER_POLICY, "no-referrer"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
