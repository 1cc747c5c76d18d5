//! Cuts the exercises from the finished loop.
//!
//! A gap is the lines between `// STEP 3: what to do` and `// END`. It is handed out as that comment
//! and a `todo!`. One that begins `// STEP 3 ADDS:` is in code that earlier steps already run, so it
//! is handed out as the comment alone.

/// `finished` with the gaps of `first_step` and later steps left open, and the others filled.
pub fn cut(finished: &str, first_step: usize) -> String {
    let mut text = String::new();
    let mut in_open_gap = false;
    for line in finished.lines() {
        let (indent, code) = line.split_at(line.len() - line.trim_start().len());
        if let Some(marker) = code.strip_prefix("// STEP ") {
            let (head, task) = marker.split_once(": ").expect("a gap says what to do");
            let number = head.trim_end_matches(" ADDS");
            let step: usize = number.parse().expect("a gap names its step");
            in_open_gap = step >= first_step;
            if in_open_gap {
                text += &format!("{indent}// TODO step {step}: {task}\n");
                if head == number {
                    text += &format!("{indent}todo!(\"step {step}\");\n");
                }
            }
        } else if code == "// END" {
            in_open_gap = false;
        } else if !in_open_gap {
            text += &format!("{line}\n");
        }
    }
    text
}
