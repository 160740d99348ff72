// What an agent is told about the tools as a whole. Some clients show only the first 512 characters, and none past 2,000.

export const INSTRUCTIONS = `Reforge knows this repository's symbols and who uses them, and applies edits that are tested or undone. Rules:
1. Before you edit a file, call prepare_change. On STOP, do what it says first.
2. After each edit, call validate_change, and fix what it lists. Then run the tests that it names.
3. To find who uses something, call trace_dependents. Do not grep for callers.
4. In a git worktree or another folder, pass repo_path, and check the root that each result echoes.
5. To find code, use search_symbols, then get_outline or get_chunk, rather than reading whole files.
6. To rename, move, delete or change parameters, use rename_symbol, move_code, remove_dead_code or change_signature: read the plan and its needs_review, then pass apply: true.
7. To clean up, loop: call plan_fixes, make its calls with commit: true, and skip any that fails. Then do its manual tasks with write_fix and git_commit. On needs_confirmation, ask the user before git_commit with confirmed: true.

There is no index step: every answer reflects the files as they are now.

certainty is exact (bound by scope, import or type), dispatch (through an interface or override) or name (only the name matches: read the line). Dead code of high confidence can be deleted with its remove_with group; for medium, read the reason first. "incomplete" names files that could not be read and might change an answer.

A result with "truncated" was cut to max_tokens: its counts are still exact, and read_more with its handle gives the rest. Send a noisy command's output to a file and read it with compress_text. For tests that take over a minute, pass background: true and collect the outcome with read_more.`;
