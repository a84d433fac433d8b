//! Both APIs, when they work and when they do not.

use std::sync::Barrier;

use super::server::{Reply, Request, Server, failure, judgment};
use super::{judging_server, probe, project};
use crate::support::Project;

const APIS: [&str; 2] = ["api: openai", "api: anthropic"];
const KEY: &str = "key-of-the-user";

fn with_key(project: &Project, server: &Server) -> Project {
    project.with_env("INTUTIC_PROBE_URL", &server.url).with_env("INTUTIC_PROBE_KEY", KEY)
}

#[test]
fn each_api_gets_its_own_request() {
    let server = judging_server();
    for api in APIS {
        probe(&with_key(&project(&server, api), &server), &format!("md5 {KEY}"))
            .exits(1)
            .says("70 tokens in, 9 out");
    }
    let [openai, anthropic] = &server.requests()[..] else { panic!() };
    assert!(openai.head.contains(&format!("authorization: bearer {KEY}")));
    assert!(openai.body["messages"][0]["content"].as_str().unwrap().contains("Hash with SHA-256."));
    assert_eq!(openai.body["response_format"]["json_schema"]["strict"], true);
    assert!(anthropic.head.contains(&format!("x-api-key: {KEY}")));
    assert!(anthropic.head.contains("anthropic-version: 2023-06-01"));
    assert!(anthropic.body["system"].as_str().unwrap().contains("Hash with SHA-256."));
    assert_eq!(anthropic.body["max_tokens"], 4096);
    for request in [openai, anthropic] {
        assert_eq!(request.body["model"], "judge");
        assert!(!request.text().contains(KEY));
    }
}

#[test]
fn a_server_that_only_the_config_names_gets_no_key() {
    let server = judging_server();
    for api in APIS {
        let variables = ["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "INTUTIC_PROBE_KEY"];
        let project = variables
            .iter()
            .fold(project(&server, api), |project, name| project.with_env(name, KEY));
        probe(&project, "text").exits(0);
    }
    assert!(server.requests().iter().all(|request| !request.head.contains(KEY)));
}

#[test]
fn a_rejected_key_is_not_shown_or_tried_again() {
    let server = Server::new(|_, _| failure(401, "", &format!("{KEY} is wrong")));
    let project = with_key(&project(&server, "concurrency: 1"), &server);
    project.write("a", "text");
    project
        .intutic("sop probe --file a a a")
        .exits(2)
        .says("3 judgments failed")
        .says("is wrong")
        .omits(KEY);
    assert_eq!(server.requests().len(), 1);
}

#[test]
fn a_redirect_is_not_followed() {
    let other = judging_server();
    let location = format!("location: {}/chat/completions\r\n", other.url);
    let server = Server::new(move |_, _| failure(307, &location, "moved"));
    probe(&project(&server, ""), "text").exits(2).says("answered 307");
    assert!(other.requests().is_empty());
}

#[test]
fn rate_limits_are_retried_within_bounds() {
    for api in APIS {
        let server = Server::new(|request, earlier| match earlier {
            0 => failure(429, "retry-after: 0\r\n", "slow down"),
            1 => failure(529, "", "overloaded"),
            _ => request.judge(),
        });
        probe(&project(&server, api), "text").exits(0).says("3 requests");
        let server = Server::new(|_, _| failure(429, "retry-after: 0\r\n", "slow down"));
        probe(&project(&server, api), "text").exits(2).says("gave up after 4 attempts");
        let server = Server::new(|_, _| failure(429, "retry-after: 3600\r\n", "slow down"));
        probe(&project(&server, api), "text").exits(2).says("wait of 3600 s").says("1 request,");
    }
}

#[test]
fn a_silent_server_times_out() {
    for api in APIS {
        let server = Server::new(|_, _| Reply::Silence);
        let project = project(&server, &format!("{api}, timeoutSeconds: 1, retries: 0"));
        probe(&project, "text").exits(2).says("did not answer within 1 s");
    }
}

#[test]
fn a_reply_that_is_not_a_whole_judgment_is_an_error() {
    type Answer = fn(&Request) -> Reply;
    let cases: [(Answer, &str); 7] = [
        (|_| Reply::Http(200, String::new(), String::new()), "not JSON"),
        (|_| Reply::Http(200, String::new(), "<html>".into()), "not JSON"),
        (|_| Reply::Http(200, String::new(), "[]".into()), "not a finished answer"),
        (|request| request.finish(" "), "is empty"),
        (|request| request.finish("It is compliant."), "not a judgment"),
        (|request| request.reply(&judgment("compliant", &[]), ["length", "max_tokens"]), "cut off"),
        (
            |request| request.reply(&judgment("compliant", &[]), ["content_filter", "refusal"]),
            "refused",
        ),
    ];
    for api in APIS {
        let server = Server::new(move |request, earlier| cases[earlier].0(request));
        let project = project(&server, api);
        for (_, message) in cases {
            probe(&project, "text").exits(2).says(message).says("0 compliant");
        }
    }
}

#[test]
fn several_requests_are_under_way_at_once() {
    let all_three = Barrier::new(3);
    let server = Server::new(move |request, _| {
        all_three.wait();
        request.judge()
    });
    let project = project(&server, "concurrency: 3, retries: 0");
    project.write("a", "text");
    project.intutic("sop probe --file a a a a a a").exits(0).says("6 compliant");
}
