-- Who asked, and for which project. Rows of earlier releases are completed at the next start, by src/store/upgrade.ts,
-- which finds them through the `old_` indexes.

ALTER TABLE sessions ADD COLUMN project TEXT;
ALTER TABLE sessions ADD COLUMN host TEXT;
ALTER TABLE sessions ADD COLUMN reporter TEXT;
ALTER TABLE sessions ADD COLUMN relay_json TEXT NOT NULL DEFAULT 'false';
-- A digest of the caller's `key` and of what the session was made with.
ALTER TABLE sessions ADD COLUMN key_digest TEXT;
CREATE INDEX live_sessions_by_key ON sessions (key_digest) WHERE ended_at IS NULL AND key_digest IS NOT NULL;
CREATE INDEX sessions_by_short_id ON sessions (substr(id, length(id) - 7));
CREATE INDEX sessions_by_profile ON sessions (profile, id);
CREATE INDEX old_sessions ON sessions (id) WHERE reporter IS NULL;

-- A gate carries a copy of what never changes in its session, so that reading or listing it needs no join.
ALTER TABLE gates ADD COLUMN profile TEXT;
ALTER TABLE gates ADD COLUMN project TEXT;
ALTER TABLE gates ADD COLUMN host TEXT;
ALTER TABLE gates ADD COLUMN reporter TEXT;
ALTER TABLE gates ADD COLUMN read_root TEXT;
ALTER TABLE gates ADD COLUMN relay_json TEXT NOT NULL DEFAULT 'false';
ALTER TABLE gates ADD COLUMN targets_json TEXT NOT NULL DEFAULT '[]';
ALTER TABLE gates ADD COLUMN held_json TEXT NOT NULL DEFAULT 'false';
ALTER TABLE gates ADD COLUMN paused_until BIGINT;
ALTER TABLE gates ADD COLUMN host_answer TEXT;
ALTER TABLE gates ADD COLUMN rule_id TEXT;
-- The resolution's source and how long it took, for filters and counts.
ALTER TABLE gates ADD COLUMN source TEXT;
ALTER TABLE gates ADD COLUMN waited_ms BIGINT;
-- The text that a search looks in, in lower case.
ALTER TABLE gates ADD COLUMN search TEXT;
CREATE INDEX gates_by_profile ON gates (profile, id);
CREATE INDEX gates_by_reporter ON gates (reporter, id);
CREATE INDEX gates_by_project ON gates (project, id) WHERE project IS NOT NULL;
CREATE INDEX gates_by_host ON gates (host, id) WHERE host IS NOT NULL;
CREATE INDEX gates_by_source ON gates (source, id) WHERE source IS NOT NULL;
CREATE INDEX old_gates ON gates (id) WHERE search IS NULL;

ALTER TABLE reviews ADD COLUMN usage_json TEXT;

-- The subject digest, less the description in the tool's input.
ALTER TABLE rules ADD COLUMN call_digest TEXT;
ALTER TABLE rules ADD COLUMN profile TEXT;
ALTER TABLE rules ADD COLUMN session_id TEXT;
CREATE INDEX rules_by_call ON rules (call_digest, session_id);
CREATE INDEX rules_by_profile ON rules (profile, id);

ALTER TABLE verdicts ADD COLUMN profile TEXT;
ALTER TABLE verdicts ADD COLUMN project TEXT;
ALTER TABLE verdicts ADD COLUMN host TEXT;
ALTER TABLE verdicts ADD COLUMN labels_json TEXT NOT NULL DEFAULT '{}';
-- The reporting token's id and its own key for the report, so that one which is sent again is stored once.
ALTER TABLE verdicts ADD COLUMN report_key TEXT;
ALTER TABLE verdicts ADD COLUMN feedback_json TEXT;
-- 'wrong' while the feedback says so.
ALTER TABLE verdicts ADD COLUMN mark TEXT;
ALTER TABLE verdicts ADD COLUMN search TEXT;
CREATE UNIQUE INDEX verdicts_by_report ON verdicts (report_key) WHERE report_key IS NOT NULL;
CREATE INDEX verdicts_by_reporter ON verdicts (posted_by, id);
CREATE INDEX verdicts_by_profile ON verdicts (profile, id) WHERE profile IS NOT NULL;
CREATE INDEX verdicts_by_project ON verdicts (project, id) WHERE project IS NOT NULL;
CREATE INDEX verdicts_by_host ON verdicts (host, id) WHERE host IS NOT NULL;
CREATE INDEX verdicts_by_mark ON verdicts (mark, id) WHERE mark IS NOT NULL;
CREATE INDEX verdicts_by_short_session ON verdicts (substr(session, length(session) - 7), id);
CREATE INDEX old_verdicts ON verdicts (id) WHERE search IS NULL;

CREATE TABLE verdict_labels (
  verdict_id TEXT NOT NULL REFERENCES verdicts (id) ON DELETE CASCADE,
  label TEXT NOT NULL,
  PRIMARY KEY (verdict_id, label)
) WITHOUT ROWID;
CREATE INDEX verdicts_by_label ON verdict_labels (label, verdict_id);

-- Calls that wait for a hook on another machine. A row lives for the length of one call, and holds a reply only on
-- its way from one replica to another.
CREATE TABLE relay_calls (
  id TEXT PRIMARY KEY,
  channel TEXT NOT NULL,
  call_json TEXT NOT NULL,
  answer_json TEXT,
  expires_at BIGINT NOT NULL
);
CREATE INDEX relay_calls_by_channel ON relay_calls (channel, id);
CREATE INDEX relay_calls_by_expiry ON relay_calls (expires_at);
