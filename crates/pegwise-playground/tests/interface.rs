//! The page's questions, asked without a page.

use std::time::Duration;

use pegwise::Budget;
use pegwise_playground::Interface;
use serde_json::{Value, json};

/// Its clock stands still.
fn interface() -> Interface {
    Interface::new(Budget::new(), Duration::from_secs(30), || Duration::ZERO)
}

fn ask(puzzle: &Value, question: Value) -> Value {
    let request = json!({ "puzzle": puzzle, "question": question }).to_string();
    serde_json::from_str(&interface().answer(request.as_bytes())).unwrap()
}

#[test]
fn the_fields_of_a_puzzle_pose_it_again() {
    for puzzle in [
        json!({ "disks": 0 }),
        json!({ "disks": 1, "pegs": 10, "from": "10", "to": "any" }),
        json!({ "from": "[[], [], []]", "to": "[]" }),
        json!({ "from": "2 | 3 1 | |", "to": "3,0,0", "zero_based": true, "largest_first": true }),
        json!({ "disks": 2, "rules": "A>B,B>C", "costs": "0 2 2; 1 0 100; 1 2 0" }),
    ] {
        let posed = ask(&puzzle, json!({ "pose": {} }));
        let again = ask(&posed["fields"], json!({ "pose": {} }));
        assert_eq!(posed["status"], "answered", "{posed}");
        for field in ["fields", "start", "goal", "names"] {
            assert_eq!(again[field], posed[field], "{field} of {puzzle}");
        }
    }
}

#[test]
fn a_move_is_called_optimal_only_with_a_proof() {
    let kind = |puzzle: Value, position: &[u8], to: u8| {
        let question = json!({ "position": position, "last_from": 0, "last_to": to });
        ask(&puzzle, json!({ "standing": question }))["review"]["kind"].clone()
    };
    assert_eq!(kind(json!({ "disks": 2 }), &[1, 0], 1), "optimal");
    assert_eq!(kind(json!({ "disks": 2 }), &[2, 0], 2), "detour");
    assert_eq!(kind(json!({ "disks": 1, "costs": "0 1 9; 1 0 1; 9 1 0" }), &[2], 2), "detour");
    assert_eq!(kind(json!({ "disks": 1, "rules": "1>2,1>3" }), &[1], 1), "detour");
    assert_eq!(kind(json!({ "disks": 6, "pegs": 5 }), &[1, 0, 0, 0, 0, 0], 1), "optimal");
}

#[test]
fn a_move_between_known_distances_is_reviewed_without_a_search() {
    let words = |after: &str, is_proved: bool| {
        let step = json!({ "before": "1281", "cost": 1, "after": after, "is_proved": is_proved });
        ask(&json!({ "disks": 32, "pegs": 4 }), json!({ "review": step }))["words"].clone()
    };
    assert_eq!(words("1280", true), "that move was optimal");
    assert_eq!(words("1282", true), "that was a detour: it adds 2 moves");
    assert_eq!(words("1280", false), "that move is presumed optimal, not proved");
}

#[test]
fn a_list_of_puzzles_is_read_whole_or_refused_with_its_line() {
    let list = |text: &str| ask(&json!({ "disks": 0 }), json!({ "puzzles": { "text": text } }));
    let row = r#"{"id": 1, "pegs": 4, "from": [2, 1], "to": 4, "distance": 2, "proof": "optimal"}"#;
    assert_eq!(list(&format!("{row}\r\n\r\n{row}"))["puzzles"][1]["start"], json!([1, 0]));
    let message = |text: &str| list(text)["message"].as_str().unwrap().to_owned();
    assert!(message(&format!("{row}\n\n{{\"disks\": 65}}")).starts_with("line 3: a board shows"));
    assert_eq!(message(&format!("{row}\n").repeat(501)), "a list holds up to 500 puzzles");
}

#[test]
fn each_call_of_the_recursion_moves_its_own_disks_between_its_pegs() {
    for puzzle in [
        json!({ "disks": 6 }),
        json!({ "disks": 4, "rules": "line" }),
        json!({ "disks": 4, "costs": "0 1 9; 1 0 1; 9 1 0" }),
        json!({ "disks": 12, "pegs": 5 }),
        json!({ "pegs": 3, "from": "213321", "to": "122313" }),
        json!({ "pegs": 3, "from": "33331", "to": "11113" }),
        json!({ "pegs": 3, "from": "2131", "to": "1323", "rules": "cycle" }),
    ] {
        let solve = |skip: u64| json!({ "solve": { "skip": skip.to_string(), "limit": 200 } });
        let solution = ask(&puzzle, solve(0));
        let [moves, calls] = ["moves", "calls"].map(|name| solution[name].as_array().unwrap());
        assert!(calls.len() > 10, "{puzzle}");
        let number = |call: &Value, name| call[name].as_u64().unwrap();
        let end = |call| number(call, "after") + number(call, "length");
        for (index, call) in calls.iter().enumerate() {
            let disks = number(call, "smallest")..=number(call, "largest");
            let own = &moves[number(call, "after") as usize..end(call) as usize];
            assert!(own.iter().all(|played| disks.contains(&number(played, "disk"))), "{call}");
            for (played, peg) in [(number(call, "after"), &call["from"]), (end(call), &call["to"])]
            {
                let position = &ask(&puzzle, solve(played))["position"];
                let is_tower = disks.clone().all(|disk| position[disk as usize - 1] == *peg);
                assert!(is_tower || peg.is_null(), "{call} of {puzzle}");
            }
            for earlier in &calls[..index] {
                let (first, second) = (number(earlier, "after"), number(call, "after"));
                let is_apart = end(earlier) <= second || end(call) <= first;
                let is_inside = first <= second && end(call) <= end(earlier) && call != earlier;
                assert!(is_apart || is_inside, "{call} after {earlier} of {puzzle}");
            }
        }
    }
}

#[test]
fn a_search_tells_the_order_of_its_frontier() {
    let search = |method| {
        let reply = ask(&json!({ "disks": 3 }), json!({ "search": { "method": method } }));
        reply["steps"][0]["estimate"].as_u64().unwrap()
    };
    assert_eq!(search("dijkstra"), 0);
    assert!((3..=7).contains(&search("astar")));
}

#[test]
fn distances_come_in_the_order_asked() {
    let ends = [["[1]", "[1]"], ["[2, 2, 1, 1]", "[1, 1, 1, 2]"], ["[1, 1]", "[4, 4]"]];
    let reply = ask(&json!({ "disks": 1, "pegs": 4 }), json!({ "distances": { "ends": ends } }));
    assert_eq!(reply["distances"], json!([0, 7, 3]));
}

#[test]
fn the_questions_of_release_0_1_get_the_fields_that_they_did() {
    for (question, fields) in [
        (
            json!({ "pose": {} }),
            "fields description names start goal has_costs is_solved has_graph",
        ),
        (json!({ "move": { "position": [0, 0], "from": 0, "to": 1 } }), "move is_solved"),
        (json!({ "standing": { "position": [0, 0] } }), "distance proof review"),
        (json!({ "hint": { "position": [0, 0] } }), "distance moves"),
        (json!({ "solve": { "skip": "0", "limit": 9 } }), "length position moves calls split"),
        (json!({ "graph": {} }), "positions edges start goals"),
        (json!({ "search": { "method": "bfs" } }), "answer explanation expanded steps path cycle"),
        (json!({ "census": {} }), "positions eccentricity layers"),
        (json!({ "check": { "text": "1 3" } }), "solved headline illegal better moves"),
    ] {
        let reply = ask(&json!({ "disks": 2 }), question);
        assert!(fields.split(' ').all(|field| reply.get(field).is_some()), "{reply}");
    }
}

#[test]
fn what_is_kept_for_one_puzzle_does_not_answer_another() {
    let mut interface = interface();
    for (goal, distance) in [(3, 7), (1, 0), (3, 7)] {
        for question in [
            json!({ "hint": { "position": [0, 0, 0] } }),
            json!({ "solve": { "skip": "0", "limit": 1 } }),
        ] {
            let request = json!({ "puzzle": { "disks": 3, "to": goal }, "question": question });
            let reply = interface.answer(request.to_string().as_bytes());
            assert_eq!(serde_json::from_str::<Value>(&reply).unwrap()["distance"], distance);
        }
    }
}

#[test]
fn a_bad_question_gets_a_message() {
    for (disks, question, words) in [
        (3, json!({ "dance": {} }), "malformed"),
        (65, json!({ "pose": {} }), "up to 64 disks"),
        (3, json!({ "hint": { "position": [0, 0] } }), "places 2 disks"),
        (1, json!({ "hint": { "position": [255] } }), "only 3 pegs"),
        (1, json!({ "move": { "position": [0], "from": 0, "to": 255 } }), "only 3 pegs"),
        (3, json!({ "solve": { "skip": "8", "limit": 1 } }), "past the solution's end"),
        (3, json!({ "search": { "method": "iddfs" } }), "not a method"),
        (7, json!({ "graph": {} }), "up to 1024 positions"),
        (64, json!({ "census": {} }), "up to 67 million"),
    ] {
        let reply = ask(&json!({ "disks": disks }), question);
        assert_eq!(reply["status"], "invalid");
        assert!(reply["message"].as_str().unwrap().contains(words), "{reply}");
    }
}

#[test]
fn messages_name_the_pages_own_fields() {
    let message = |puzzle: Value, question: Value| ask(&puzzle, question)["message"].to_string();
    let pose = || json!({ "pose": {} });
    let peg_zero = message(json!({ "pegs": 3, "from": "0,1", "to": 1 }), pose());
    assert!(peg_zero.contains("Start: ") && peg_zero.contains("“Pegs count from 0”"), "{peg_zero}");
    assert!(message(json!({ "disks": 3, "zero_based": "x" }), pose()).contains("count from 0”"));
    let costly = json!({ "disks": 2, "costs": "0 1 9; 1 0 1; 9 1 0" });
    let unfit = message(costly, json!({ "search": { "method": "bfs" } }));
    assert!(unfit.contains("this method does not fit"), "{unfit}");
    let checked = ask(&json!({ "disks": 1 }), json!({ "check": { "text": "0 -> 2" } }));
    assert!(checked["warnings"][0].to_string().contains("“Pegs count from 0”"), "{checked}");
}
