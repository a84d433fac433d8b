use serde_json::{Value, json};

use super::*;

fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

fn read_files(files: &[(&str, &[u8])]) -> (Vec<Result<Input>>, Skipped) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    let prices = json!({"m": {"input": 1e6, "output": 1e7, "cacheRead": 0}});
    let mut stream =
        inputs(&[folder.path()]).unwrap().with_prices(&serde_json::from_value(prices).unwrap());
    (stream.by_ref().collect(), stream.skipped)
}

fn calls(bytes: impl AsRef<[u8]>) -> Vec<Input> {
    read_files(&[("a.jsonl", bytes.as_ref())]).0.into_iter().map(Result::unwrap).collect()
}

fn outline(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |Input { call, .. }: Input| {
        let tool = call.tool_name.as_deref().unwrap_or("-");
        format!("{} {tool} {}", call.phase(), call.payload().unwrap())
    };
    calls(bytes).into_iter().map(describe).collect()
}

const TURN: [&str; 4] = [
    "PRE_RESPONSE - list it",
    "PRE_TOOL run_command ls",
    "POST_TOOL run_command a.txt",
    "POST_RESPONSE - one file",
];

fn claude_code() -> String {
    let line = |role: &str, uuid: &str, content: Value, output: u32| {
        let usage =
            json!({"input_tokens": 1, "cache_read_input_tokens": 9, "output_tokens": output});
        let message = match role {
            "user" => json!({"content": content}),
            _ => json!({"id": "r1", "model": "m1", "content": content, "usage": usage}),
        };
        json!({"type": role, "uuid": uuid, "sessionId": "s", "message": message})
    };
    let call = json!([{"type": "tool_use", "id": "c", "name": "Bash", "input": {"command": "ls"}}]);
    lines(&[
        json!({"type": "something-new"}),
        line("user", "1", json!("list it"), 0),
        line(
            "user",
            "2",
            json!([{"type": "tool_result", "tool_use_id": "c", "content": "a.txt"}]),
            0,
        ),
        line("assistant", "3", call.clone(), 1),
        line("assistant", "4", call, 1),
        line("assistant", "5", json!([{"type": "text", "text": "one file"}]), 2),
    ])
}

fn codex(call: &[(&str, Value)]) -> String {
    let message =
        |role, text| json!({"type": "message", "role": role, "content": [{"text": text}]});
    let usage = json!({"input_tokens": 10, "cached_input_tokens": 9, "output_tokens": 2});
    let count = json!({"type": "token_count", "info": {"total_token_usage": usage}});
    let start = [
        ("session_meta", json!({"id": "s"})),
        ("turn_context", json!({"model": "m1"})),
        ("response_item", message("user", "<environment_context>")),
        ("response_item", message("user", "list it")),
    ];
    let end = [
        (
            "response_item",
            json!({"type": "function_call_output", "call_id": "c", "output": r#"{"output":"a.txt","metadata":{}}"#}),
        ),
        ("event_msg", count.clone()),
        ("event_msg", count),
        ("response_item", message("assistant", "one file")),
    ];
    let records = start.iter().chain(call).chain(&end);
    lines(
        &records
            .map(|(kind, payload)| json!({"type": kind, "payload": payload}))
            .collect::<Vec<_>>(),
    )
}

fn gemini() -> String {
    let tokens = json!({"input": 10, "cached": 9, "output": 1, "thoughts": 1});
    let answer = json!([{"functionResponse": {"id": "c", "response": {"output": "a.txt"}}}]);
    let call = json!({"id": "c", "name": "run_shell_command", "args": {"command": "ls"}, "result": answer});
    lines(&[
        json!({"sessionId": "s", "projectHash": "h"}),
        json!({"id": "1", "type": "user", "content": [{"text": "list it"}]}),
        json!({"id": "2", "type": "gemini", "model": "m1", "tokens": tokens}),
        json!({"id": "2", "type": "gemini", "model": "m1", "tokens": tokens, "toolCalls": [call]}),
        json!({"id": "3", "type": "user", "content": answer}),
        json!({"$rewindTo": "2"}),
        json!({"id": "4", "type": "gemini", "content": "one file"}),
    ])
}

fn openai() -> Vec<Value> {
    let function = json!({"name": "bash", "arguments": r#"{"command":"ls"}"#});
    vec![
        json!({"role": "user", "content": "list it"}),
        json!({"role": "assistant", "content": null, "tool_calls": [{"id": "c", "function": function}]}),
        json!({"role": "tool", "tool_call_id": "c", "content": "a.txt"}),
        json!({"role": "assistant", "content": "one file"}),
    ]
}

fn sessions() -> Vec<String> {
    let function = json!({"type": "function_call", "call_id": "c", "name": "exec_command", "arguments": r#"{"cmd":"ls"}"#});
    let local = json!({"type": "local_shell_call", "call_id": "c", "action": {"command": ["ls"]}});
    let script = json!({"type": "custom_tool_call", "call_id": "c", "name": "exec", "input": "…"});
    let inner = json!({"type": "CommandExecution", "id": "i", "command": ["sh", "-c", "ls"], "aggregated_output": "a.txt"});
    vec![
        claude_code(),
        codex(&[("response_item", function)]),
        codex(&[("response_item", local)]),
        codex(&[
            ("response_item", script),
            ("event_msg", json!({"type": "item_completed", "item": inner})),
        ]),
        gemini(),
    ]
}

#[test]
fn every_agent_gives_the_same_turn_at_the_same_cost() {
    for session in sessions() {
        assert_eq!(outline(&session), TURN, "{session}");
        let last = calls(&session).pop().unwrap().call;
        assert_eq!((last.estimated_cost_usd, last.session_id.as_deref()), (Some(21.0), Some("s")));
    }
}

#[test]
fn chat_messages_are_read_in_any_wrapping() {
    let messages = openai();
    let requests = [json!({"messages": messages[..2]}), json!({"messages": messages})];
    for text in [
        lines(&messages),
        format!("{:#}", json!(messages)),
        format!("{:#}", requests[1]),
        lines(&requests),
    ] {
        assert_eq!(outline(&text), TURN, "{text}");
    }
    assert_eq!(outline(lines(&[messages.clone(), messages].concat())), [TURN, TURN].concat());
}

#[test]
fn encodings_and_compression_make_no_difference() {
    use ruzstd::encoding::{CompressionLevel, compress_to_vec};
    let text = format!("\u{feff}{}", gemini().replace('\n', "\r\n"));
    let frames = text
        .as_bytes()
        .chunks(100)
        .flat_map(|part| compress_to_vec(part, CompressionLevel::Fastest));
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes);
    for bytes in [text.bytes().collect(), frames.collect(), utf16.collect::<Vec<u8>>()] {
        assert_eq!(outline(bytes), TURN);
    }
}

#[test]
fn half_a_surrogate_pair_does_not_lose_the_line() {
    assert_eq!(
        outline(gemini().replace("list it", r"\ud83d\\ud83d"))[0],
        "PRE_RESPONSE - \u{fffd}\\ud83d"
    );
}

#[test]
fn a_resumed_session_does_not_repeat_its_calls() {
    let session = claude_code();
    assert_eq!(
        read_files(&[("a.jsonl", session.as_bytes()), ("b.jsonl", session.as_bytes())]).0.len(),
        4
    );
}

#[test]
fn unreadable_lines_are_counted_and_placed() {
    let long = json!({"toolArguments": "x".repeat(crate::call::MAX_CALL_BYTES)});
    let text = format!(
        "{{\"toolNa\n\n{{\"toolName\":\"a\"}}\n{{\"tool_name\":\"b\"}}\n{long}\n{{\"toolName\":\"c\"}}"
    );
    let (found, skipped) = read_files(&[("a.jsonl", text.as_bytes())]);
    assert_eq!(found.into_iter().map(|input| input.unwrap().line).collect::<Vec<_>>(), [3, 6]);
    assert_eq!(
        skipped.examples.iter().flat_map(|problem| problem.line).collect::<Vec<_>>(),
        [1, 4, 5]
    );
}

#[test]
fn a_broken_document_is_reported_where_it_breaks() {
    let (found, _) = read_files(&[("a.json", b"{\n  \"messages\": [\n    {},\n  ]\n}")]);
    let problem = found[0].as_ref().unwrap_err();
    assert_eq!(problem.line, Some(4), "{problem}");
}

#[test]
fn an_unknown_format_is_an_error_and_never_no_calls() {
    for name in ["a.jsonl", "a.json"] {
        for text in ["", "hello", "{}", "[]", r#"{"event": 1}"#, r#"{"messages": [1]}"#] {
            assert!(matches!(read_files(&[(name, text.as_bytes())]).0[..], [Err(_)]), "{text}");
        }
    }
    let (found, skipped) = read_files(&[("a.json", b"{}"), ("b.jsonl", gemini().as_bytes())]);
    assert_eq!(
        (found.len(), skipped.summary().unwrap().as_str()),
        (4, "Skipped 1 unrecognised file.")
    );
}

/// Puts some other part of `whole`, or a value of another type, somewhere in `value`.
fn scramble(value: &mut Value, whole: &[Value], random: &mut fastrand::Rng) {
    let mut inner: Vec<&mut Value> = match value {
        Value::Object(fields) if random.u8(..8) > 0 => fields.values_mut().collect(),
        Value::Array(items) if random.u8(..8) > 0 => items.iter_mut().collect(),
        _ => {
            let odd = [
                json!(null),
                json!(u64::MAX),
                json!(-1),
                json!("é"),
                json!([]),
                json!([[]]),
                json!({}),
            ];
            let choices: Vec<_> = odd.iter().chain(whole.first()).collect();
            *value = random.choice(choices).unwrap().clone();
            return;
        }
    };
    random.shuffle(&mut inner);
    inner.into_iter().take(1).for_each(|value| scramble(value, whole, random));
}

#[test]
fn damaged_transcripts_give_calls_or_a_report() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut samples = sessions();
    samples.push(lines(&openai()));
    for _ in 0..1500 {
        let sample = random.choice(&samples).unwrap().lines();
        let original: Vec<Value> = sample.map(|line| serde_json::from_str(line).unwrap()).collect();
        let mut records = original.clone();
        for _ in 0..random.usize(..4) {
            scramble(&mut records[random.usize(..original.len())], &original, &mut random);
        }
        let mut bytes = lines(&records).into_bytes();
        let is_cut = random.bool();
        if is_cut {
            let place = random.usize(..bytes.len());
            bytes.splice(place..place, [0, random.u8(..)]);
        }
        let (found, skipped) = read_files(&[("a.jsonl", &bytes)]);
        assert!(!is_cut || skipped.lines > 0 || found.iter().any(Result::is_err));
        for Input { call, .. } in found.into_iter().flatten() {
            assert_eq!(call.tool_name.is_some(), call.phase().has_tool());
            assert_eq!(serde_json::from_value::<Call>(json!(call)).unwrap(), call);
        }
    }
}
