//! The network on the browser's `fetch` and `WebSocket`. It runs on the page's own event loop, so it
//! goes on while no frame is drawn.

use std::time::Duration;

use gloo_timers::future::TimeoutFuture;
use set3d_client::{
    Error, ServerAddress, Transport,
    transport::{Task, TextSocket, WebClient},
};
use web_time::Instant;

use crate::timing::whole_millis;

pub struct BrowserTransport {
    client: WebClient,
    started: Instant,
}

impl BrowserTransport {
    pub fn new() -> Self {
        Self { client: WebClient::default(), started: Instant::now() }
    }
}

impl Transport for BrowserTransport {
    fn http<'a>(
        &'a self,
        server: &'a ServerAddress,
        request: http::Request<String>,
    ) -> Task<'a, Result<http::Response<Vec<u8>>, Error>> {
        Box::pin(self.client.http(server, request))
    }

    fn socket<'a>(
        &'a self,
        server: &'a ServerAddress,
        token: &'a str,
    ) -> Task<'a, Result<Box<dyn TextSocket>, Error>> {
        Box::pin(self.client.socket(server, token))
    }

    fn spawn(&self, work: Task<'static, ()>) {
        wasm_bindgen_futures::spawn_local(work);
    }

    fn sleep(&self, time: Duration) -> Task<'static, ()> {
        Box::pin(TimeoutFuture::new(whole_millis(time)))
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }
}
