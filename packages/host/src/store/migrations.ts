/**
 * Migration N takes the store from `user_version` N - 1 to N. A released one is never edited: add the next.
 * Times are epoch milliseconds, and columns whose comment says JSON hold JSON text.
 */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE packages (
    folder TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    origin TEXT NOT NULL,        -- JSON: where it came from
    installed_at INTEGER NOT NULL
  );
  -- A cache of parsed manifests, for each version of the model and each language.
  CREATE TABLE models (
    folder TEXT NOT NULL REFERENCES packages ON DELETE CASCADE,
    model_key TEXT NOT NULL,
    model TEXT NOT NULL,         -- JSON
    PRIMARY KEY (folder, model_key)
  );
  CREATE TABLE plugins (
    id TEXT PRIMARY KEY COLLATE NOCASE,
    current TEXT NOT NULL REFERENCES packages,
    previous TEXT REFERENCES packages,
    unconfined TEXT              -- which code the owner lets run without a jail: 'folder' or 'any'
  );
  -- An instance outlives its plugin's uninstall, and with it its settings and secrets, until a purge.
  CREATE TABLE instances (
    id TEXT PRIMARY KEY COLLATE NOCASE,
    plugin TEXT NOT NULL COLLATE NOCASE,
    prefix TEXT NOT NULL UNIQUE, -- what its tools' names start with
    settings_version INTEGER NOT NULL,
    remote INTEGER NOT NULL DEFAULT 0, -- whether the owner has sent it to the workers
    disabled TEXT,               -- JSON
    failures TEXT                -- JSON
  );
  CREATE INDEX instances_by_plugin ON instances (plugin);
  -- The values of earlier settings versions stay, which is what a rollback restores.
  CREATE TABLE settings (
    instance TEXT NOT NULL REFERENCES instances ON DELETE CASCADE,
    version INTEGER NOT NULL,
    saved TEXT NOT NULL,         -- JSON
    inherited TEXT NOT NULL,     -- JSON: what migrating to this version last gave
    PRIMARY KEY (instance, version)
  );
  CREATE TABLE secrets (
    owner TEXT NOT NULL,         -- an instance, 'provider:ID' or 'address:'
    name TEXT NOT NULL,
    sealed TEXT NOT NULL,
    PRIMARY KEY (owner, name)
  );
  CREATE TABLE grants (
    instance TEXT NOT NULL REFERENCES instances ON DELETE CASCADE,
    kind TEXT NOT NULL,
    target TEXT NOT NULL,
    PRIMARY KEY (instance, kind, target)
  );
  CREATE TABLE tool_choices (
    instance TEXT NOT NULL REFERENCES instances ON DELETE CASCADE,
    tool TEXT NOT NULL,
    switched_on INTEGER,         -- null until the owner has chosen
    always_allowed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (instance, tool)
  );
  CREATE TABLE tool_lists (
    instance TEXT NOT NULL REFERENCES instances ON DELETE CASCADE,
    list_key TEXT NOT NULL,
    tools TEXT NOT NULL,         -- JSON
    PRIMARY KEY (instance, list_key)
  );
  CREATE TABLE notices (
    instance TEXT NOT NULL REFERENCES instances ON DELETE CASCADE,
    version TEXT NOT NULL,
    requirement TEXT NOT NULL,
    PRIMARY KEY (instance, version, requirement)
  );
  CREATE TABLE turns (instance TEXT PRIMARY KEY, holder TEXT NOT NULL, expires_at INTEGER NOT NULL);
  CREATE TABLE calls (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tool TEXT NOT NULL,
    instance TEXT,
    caller TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    running_in TEXT,             -- the host process, until the call ends
    duration_ms REAL,
    error TEXT,                  -- JSON
    input TEXT NOT NULL,         -- JSON, or the start of it
    output TEXT                  -- the same
  );
  CREATE INDEX calls_by_instance ON calls (instance);
  CREATE INDEX calls_by_tool ON calls (tool);
  CREATE INDEX calls_failed ON calls (id) WHERE error IS NOT NULL;
  CREATE INDEX calls_running ON calls (running_in) WHERE running_in IS NOT NULL;
  CREATE TABLE logs (
    id INTEGER PRIMARY KEY,
    instance TEXT NOT NULL,
    at INTEGER NOT NULL,
    level TEXT NOT NULL,
    message TEXT NOT NULL
  );
  CREATE INDEX logs_by_instance ON logs (instance);
  CREATE TABLE refusals (
    instance TEXT NOT NULL,
    message TEXT NOT NULL,
    hint TEXT NOT NULL,
    at INTEGER NOT NULL,
    remedy TEXT,                 -- JSON: the grant that would allow it
    PRIMARY KEY (instance, message)
  );
  CREATE TABLE sources (
    name TEXT PRIMARY KEY COLLATE NOCASE,
    url TEXT NOT NULL UNIQUE,
    entries TEXT NOT NULL        -- JSON: the last good answer, for when the source is away
  );
  CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL); -- JSON
  -- What programs on the host keep: the daemon's tokens, chats and call-backs.
  CREATE TABLE records (space TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (space, key)); -- JSON
  CREATE TABLE assets (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    mime_type TEXT NOT NULL,
    size INTEGER NOT NULL,
    origin TEXT NOT NULL,
    created_at INTEGER NOT NULL
  );
  CREATE TABLE workflow_runs (
    id TEXT PRIMARY KEY,
    created_at TEXT NOT NULL,    -- ISO 8601
    status TEXT NOT NULL,
    running_in TEXT,             -- the host process that holds it
    name TEXT NOT NULL,
    node_count INTEGER NOT NULL,
    inputs TEXT NOT NULL,        -- JSON
    workflow TEXT NOT NULL       -- JSON: as checked, so that a run outlives its file
  );
  CREATE TABLE workflow_nodes (
    run TEXT NOT NULL REFERENCES workflow_runs ON DELETE CASCADE,
    node TEXT NOT NULL,
    status TEXT NOT NULL,
    state TEXT NOT NULL,         -- JSON
    PRIMARY KEY (run, node)
  );
  `,
  `
  ALTER TABLE calls ADD COLUMN quota TEXT NOT NULL DEFAULT 'owner'; -- the caller's id, or else its role
  ALTER TABLE calls ADD COLUMN position INTEGER NOT NULL DEFAULT 0; -- counts the calls of that quota
  ALTER TABLE calls ADD COLUMN approval TEXT; -- 'waiting', 'approved', 'denied', 'withdrawn' or 'always-allowed'
  ALTER TABLE calls ADD COLUMN answered_by TEXT;
  ALTER TABLE calls ADD COLUMN waited_ms REAL;
  UPDATE calls SET position = id;
  UPDATE calls SET approval = 'denied', waited_ms = duration_ms, duration_ms = NULL
    WHERE error ->> 'code' = 'APPROVAL_DENIED';
  CREATE INDEX calls_by_quota ON calls (quota, position);
  -- A refusal's remedy was a bare grant, and its hint ended with the command for it.
  UPDATE refusals SET
    remedy = json_object('action', 'grant', 'instance', instance, 'grant', json(remedy)),
    hint = substr(hint, 1, instr(hint, 'To allow it, run:') - 1) || 'A grant would allow it.'
    WHERE remedy IS NOT NULL;
  ALTER TABLE assets ADD COLUMN created_by TEXT; -- the caller's id
  CREATE INDEX assets_by_creator ON assets (created_by) WHERE created_by IS NOT NULL;
  -- A turn lasts for as long as its holder, a host process, keeps it and lives.
  ALTER TABLE turns DROP COLUMN expires_at;
  CREATE TABLE masking_choices (
    instance TEXT NOT NULL REFERENCES instances ON DELETE CASCADE,
    name TEXT NOT NULL,
    masked INTEGER NOT NULL,
    PRIMARY KEY (instance, name)
  );
  -- Sealed JSON, as a run's inputs, workflow and node states now are. Null while those are still plain.
  ALTER TABLE workflow_runs ADD COLUMN secrets TEXT;
  CREATE INDEX workflow_runs_plain ON workflow_runs (id) WHERE secrets IS NULL;
  -- The instances whose purge takes a run with it.
  CREATE TABLE workflow_instances (
    run TEXT NOT NULL REFERENCES workflow_runs ON DELETE CASCADE,
    instance TEXT NOT NULL COLLATE NOCASE,
    PRIMARY KEY (run, instance)
  );
  INSERT OR IGNORE INTO workflow_instances
    SELECT workflow_runs.id, instances.id FROM workflow_runs, json_each(workflow, '$.nodes') AS node, instances
    WHERE instr(node.value ->> 'tool', prefix || '__') = 1;
  -- Changes when an instance is purged and made anew, so that a worker can tell that its copy of the data is stale.
  ALTER TABLE instances ADD COLUMN data_key TEXT NOT NULL DEFAULT '';

  -- Deleting an instance deletes all that belongs to it. A new table gets that from ON DELETE CASCADE. These have no
  -- foreign key, since a log line may be written after its instance has gone, or they name it in a way of their own.
  CREATE TRIGGER purge_instance AFTER DELETE ON instances BEGIN
    DELETE FROM calls WHERE instance = OLD.id;
    DELETE FROM logs WHERE instance = OLD.id;
    DELETE FROM refusals WHERE instance = OLD.id;
    DELETE FROM turns WHERE instance = OLD.id;
    DELETE FROM secrets WHERE owner = OLD.id;
    DELETE FROM records WHERE substr(space, instr(space, ':')) = ':' || OLD.id;
    DELETE FROM workflow_runs WHERE id IN (SELECT run FROM workflow_instances WHERE instance = OLD.id);
  END;
  -- The definitions of a server's tools, as the owner accepted them.
  CREATE TABLE tool_pins (
    instance TEXT NOT NULL REFERENCES instances ON DELETE CASCADE,
    tool TEXT NOT NULL,
    digest TEXT NOT NULL,
    read_only INTEGER NOT NULL,
    definition TEXT,             -- JSON. Null for a pin that came from another machine
    PRIMARY KEY (instance, tool)
  );
  -- What the owner allowed a plugin's code goes with that code, since another plugin may be installed under its id.
  CREATE TRIGGER forget_consent AFTER DELETE ON plugins BEGIN
    DELETE FROM grants WHERE instance IN (SELECT id FROM instances WHERE plugin = OLD.id);
    DELETE FROM tool_choices WHERE instance IN (SELECT id FROM instances WHERE plugin = OLD.id);
    DELETE FROM tool_pins WHERE instance IN (SELECT id FROM instances WHERE plugin = OLD.id);
    DELETE FROM tool_lists WHERE instance IN (SELECT id FROM instances WHERE plugin = OLD.id);
    UPDATE instances SET disabled = NULL, failures = NULL WHERE plugin = OLD.id;
  END;
  ALTER TABLE calls ADD COLUMN workflow_node TEXT; -- 'RUN/NODE'
  CREATE INDEX calls_by_workflow_node ON calls (workflow_node) WHERE workflow_node IS NOT NULL;
  -- The catalog: one JSON record of all that an instance offers, for each way in which it was lately configured.
  ALTER TABLE tool_lists RENAME TO offers;
  ALTER TABLE offers RENAME COLUMN list_key TO key;
  ALTER TABLE offers RENAME COLUMN tools TO offer;
  UPDATE offers SET offer = '{"tools":' || offer || '}';
  CREATE TABLE problems (
    instance TEXT PRIMARY KEY REFERENCES instances ON DELETE CASCADE,
    stamp TEXT NOT NULL,         -- of the configuration that had it
    error TEXT NOT NULL,         -- JSON
    at INTEGER NOT NULL
  );
  CREATE TABLE limits (
    instance TEXT NOT NULL REFERENCES instances ON DELETE CASCADE,
    key TEXT NOT NULL,
    value INTEGER NOT NULL,
    PRIMARY KEY (instance, key)
  );
  -- A module from a folder was accepted as a thread. It now gets the jail, and keeps the thread where there is none.
  UPDATE plugins SET unconfined = 'folder' WHERE unconfined IS NULL
    AND current IN (SELECT folder FROM packages JOIN models USING (folder)
      WHERE origin ->> 'kind' IN ('folder', 'built-in') AND model ->> '$.runtime.kind' = 'module')
    AND NOT EXISTS (SELECT 1 FROM preferences WHERE key = 'config' AND value ->> 'jailModules');
  ALTER TABLE tool_choices ADD COLUMN timeout_seconds INTEGER;
  -- An MCP Registry is asked page by page, so its entries are not stored.
  ALTER TABLE sources ADD COLUMN is_registry INTEGER NOT NULL DEFAULT 0;
  -- Like the secrets that they protect, these outlive an uninstall.
  CREATE TABLE bindings (
    instance TEXT NOT NULL REFERENCES instances ON DELETE CASCADE,
    name TEXT NOT NULL,
    hosts TEXT NOT NULL,         -- JSON
    seed TEXT NOT NULL,          -- of the placeholder
    PRIMARY KEY (instance, name)
  );
  ALTER TABLE offers ADD COLUMN digests TEXT; -- JSON: [tool, digest, read-only hint] for each tool, to compare with its pins
  `,
];
