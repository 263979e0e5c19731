//! Fetching Old World Builder's public data, when the player asks for it.

use std::{env, sync::Arc, time::Duration};

use ureq::{Agent, Error, http::Uri, tls::TlsConfig};

use super::{BUILDER_FILES, Index, MOST_MEBIBYTES, read};
use crate::content::decode;

const REPOSITORY: &str = "https://raw.githubusercontent.com/nthiebes/old-world-builder/main";
const INDEX: &str = "src/components/rules-index/rules-index-export.json";
/// It names a mirror of that repository.
const MIRROR_VARIABLE: &str = "EIGHTWINDS_BUILDER_URL";
const TIME_TO_CONNECT: Duration = Duration::from_secs(10);

/// Where the data is fetched from.
#[derive(Clone, Debug)]
pub struct Download {
    /// The address of the repository's root.
    base: String,
    /// How long each file may take.
    patience: Duration,
}

/// A file that has been fetched and found sound.
#[derive(Debug, PartialEq)]
pub struct Fetched {
    /// What it is called in the data folder.
    pub name: &'static str,
    pub bytes: Vec<u8>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("Old World Builder's data could not be downloaded: {cause}, at {name}")]
pub struct DownloadError {
    name: &'static str,
    cause: String,
}

impl Download {
    pub const CREDIT: &str = "It is the work of Nico Thiebes and Old World Builder's contributors, \
                              under the licence CC BY 4.0.";

    /// From the builder's repository, or the mirror that the environment names.
    pub fn usual() -> Self {
        let mirror = env::var(MIRROR_VARIABLE).ok().filter(|it| !it.is_empty());
        Self::at(mirror.as_deref().unwrap_or(REPOSITORY))
    }

    pub fn at(base: &str) -> Self {
        Self { base: base.trim_end_matches('/').to_owned(), patience: Duration::from_secs(60) }
    }

    /// What would be fetched, and from where.
    pub fn offer(&self) -> String {
        let (index, others, base) = (Index::FILE, BUILDER_FILES.len(), &self.base);
        format!(
            "This fetches {index}, and {others} files of names and translations, from {base}: \
             about 4 MB in all."
        )
    }

    /// What to do when it fails.
    pub fn advice() -> String {
        format!(
            "Try again when you are online. Or get {} on any computer, from {},",
            Index::FILE,
            Index::WHERE_TO_GET_IT
        )
    }

    /// Every file that the server has, or none. It blocks until then.
    pub fn fetch(&self) -> Result<Vec<Fetched>, DownloadError> {
        let agent = self.agent();
        let mut files = Vec::new();
        for path in paths() {
            let name = file_name(path);
            let failure = |cause| DownloadError { name, cause };
            let bytes = match self.get(&agent, path) {
                // The builder may move a file of names, and the stat lines are worth having still.
                Err(Error::StatusCode(404)) if path != INDEX => continue,
                fetched => fetched.map_err(|error| failure(in_words(&error)))?,
            };
            check(path, &bytes).map_err(failure)?;
            files.push(Fetched { name, bytes });
        }
        Ok(files)
    }

    fn get(&self, agent: &Agent, path: &str) -> Result<Vec<u8>, Error> {
        let mut response = agent.get(format!("{}/{path}", self.base)).call()?;
        response.body_mut().with_config().limit(MOST_MEBIBYTES << 20).read_to_vec()
    }

    fn agent(&self) -> Agent {
        #[allow(
            deprecated,
            reason = "only for want of post-quantum secrecy, and the data is public"
        )]
        let cryptography = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .https_only(self.base.starts_with("https:"))
            .user_agent(concat!("eightwinds/", env!("CARGO_PKG_VERSION")))
            .timeout_connect(Some(TIME_TO_CONNECT))
            .timeout_global(Some(self.patience));
        // A proxy would look for it on its own machine.
        let is_local = |it: Uri| matches!(it.host(), Some("localhost" | "127.0.0.1" | "[::1]"));
        let config =
            if self.base.parse().is_ok_and(is_local) { config.proxy(None) } else { config };
        config.build().into()
    }
}

/// In the builder's repository. The index is last, so that it is kept only once the rest are.
fn paths() -> impl Iterator<Item = &'static str> {
    BUILDER_FILES.into_iter().chain([INDEX])
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A network that wants a login answers every request with a page of its own.
fn check(path: &str, bytes: &[u8]) -> Result<(), String> {
    let is_sound = match decode(bytes) {
        Ok(_) if path == INDEX => Index::read(bytes).is_ok(),
        Ok(text) if path.ends_with(".json") => read::json(&text).is_ok(),
        Ok(text) => text.contains("export const") && !text.trim_start().starts_with('<'),
        Err(_) => false,
    };
    is_sound.then_some(()).ok_or_else(|| "what arrived is not that file".to_owned())
}

fn in_words(error: &Error) -> String {
    match error {
        Error::StatusCode(404) => "the server no longer has it".to_owned(),
        Error::StatusCode(code) => format!("the server answered with error {code}"),
        Error::Timeout(_) => "the server took too long".to_owned(),
        Error::BodyExceedsLimit(_) => format!("it is over the limit of {MOST_MEBIBYTES} MiB"),
        Error::HostNotFound | Error::ConnectionFailed => "the server cannot be reached".to_owned(),
        Error::Io(error) => format!("the connection failed ({error})"),
        other => other.to_string(),
    }
}

/// A server on this machine, for tests.
#[cfg(test)]
pub mod server {
    use std::{
        io::{BufRead, BufReader, Write},
        net::TcpListener,
        thread,
    };

    /// Answers each request with what `reply` makes of its path. Returns its address.
    pub fn serve(reply: impl Fn(&str) -> Vec<u8> + Send + 'static) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let path = request.first().and_then(|line| line.split(' ').nth(1));
                stream.write_all(&reply(path.unwrap_or_default())).ok();
            }
        });
        address
    }

    pub fn reply(status: u16, body: &str) -> Vec<u8> {
        let head = format!("Connection: close\r\nContent-Length: {}", body.len());
        format!("HTTP/1.1 {status} Reply\r\n{head}\r\n\r\n{body}").into_bytes()
    }

    pub const INDEX: &str = r#"{"reed pikes": {"troopType": "RI",
        "stats": [{"Name": "Pike", "M": "5", "T": "3", "W": "1", "Ld": "9"}]}}"#;

    /// As the builder's repository would, with invented data.
    pub fn repository(path: &str) -> Vec<u8> {
        match path.strip_prefix('/') {
            Some(super::INDEX) => reply(200, INDEX),
            Some(path) if path.ends_with(".json") => reply(200, "{}"),
            _ => reply(200, "export const names = {};"),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::{server::*, *};

    fn failure(reply: impl Fn(&str) -> Vec<u8> + Send + 'static) -> String {
        Download::at(&serve(reply)).fetch().unwrap_err().cause
    }

    #[test]
    fn every_file_that_is_offered_is_fetched() {
        let download = Download::at(&(serve(repository) + "/"));
        let files = download.fetch().unwrap();
        assert!(files.contains(&Fetched { name: Index::FILE, bytes: server::INDEX.into() }));
        assert_eq!(files.len(), BUILDER_FILES.len() + 1);
        assert!(download.offer().contains(&format!("{} files", BUILDER_FILES.len())));
    }

    #[test]
    fn only_the_index_must_be_there() {
        let address =
            serve(|path| if path.ends_with(".js") { reply(404, "") } else { repository(path) });
        assert_eq!(Download::at(&address).fetch().unwrap().last().unwrap().name, Index::FILE);
    }

    #[test]
    fn an_error_a_login_page_or_half_a_file_is_refused() {
        assert_eq!(failure(|_| reply(404, "")), "the server no longer has it");
        assert_eq!(failure(|_| reply(503, "")), "the server answered with error 503");
        assert_eq!(failure(|_| reply(200, "<html>Log in")), "what arrived is not that file");
        let cut_short = failure(|_| reply(200, server::INDEX)[..90].to_vec());
        assert!(cut_short.starts_with("the connection failed"), "{cut_short}");
    }

    #[test]
    fn a_download_that_is_too_large_or_too_slow_is_given_up() {
        assert!(failure(|_| reply(200, &" ".repeat(17 << 20))).contains("limit of 16 MiB"));
        let slow = serve(|path| {
            thread::sleep(Duration::from_secs(5));
            repository(path)
        });
        let download = Download { patience: Duration::from_millis(100), ..Download::at(&slow) };
        assert_eq!(download.fetch().unwrap_err().cause, "the server took too long");
    }

    #[test]
    fn a_secure_address_begins_a_handshake_and_takes_no_plain_answer() {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("https://{}", listener.local_addr().unwrap());
        let server = thread::spawn(move || {
            use std::io::{Read, Write};
            let (mut stream, mut first) = (listener.accept().unwrap().0, [0]);
            stream.read_exact(&mut first).unwrap();
            stream.write_all(&reply(200, server::INDEX)).ok();
            first
        });
        assert!(Download::at(&address).fetch().is_err());
        const HANDSHAKE: u8 = 22;
        assert_eq!(server.join().unwrap(), [HANDSHAKE]);
    }
}
