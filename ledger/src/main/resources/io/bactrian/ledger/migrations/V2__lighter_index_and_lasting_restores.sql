-- Most records have one key in source and target, and need no second index.
drop index record_by_target_key;
create index record_by_target_key on record (scenario_id, target_key) where target_key <> source_key;

-- A row stays once its scenario has caught up, since a backfill may still meet records that were sent before the restore.
alter table restored add column restored_at bigint not null default 0;
alter table restored add column caught_up boolean not null default false;
