-- Eight characters of the steps' digest and eight of the source's, from when the steps last had a result for the record.
alter table record add column mapped_with text not null default '';
update record set mapped_with = coalesce((
    select substr(whole.steps_digest, 1, 8) from scenario own
    join scenario whole on whole.name = replace(own.name, '/parts', '')
    where own.id = record.scenario_id), '')
    || case when state in ('DELIVERED', 'UNCHANGED') then substr(source_digest, 1, 8) else '' end;

-- How many rows a replace would have taken away, while the brake holds it.
alter table scenario add column held_rows bigint not null default 0;

-- The source's key as written, and a digest of all that the records' keys depend on. Null until a run has noted them.
alter table scenario add column key_rule text;
alter table scenario add column keys_digest text;

-- From when the source has been read.
alter table scenario add column read_from bigint;

-- The fields that expressions have asked for, and whether the source has ever had each.
create table source_field (
    scenario_id bigint not null,
    name        text not null,
    had         boolean not null,
    primary key (scenario_id, name)
);

-- Records that were created again after a write that had no answer. That write may yet land, and double them.
create table resent (
    scenario_id  bigint not null,
    leg          integer not null,
    target_key   text not null,
    target_scope text not null,
    sent_at      bigint not null,
    doubled      boolean not null default false,
    primary key (scenario_id, leg, target_key, target_scope)
);

-- Part of the key of a call's records. A restored ledger may give the call's id a second time.
alter table inbox add column tag text not null default '';

-- Of the call's records, so that another call with the same id is not taken for a repeat.
alter table delivery add column digest text not null default '';

-- Of the oldest call, if it is written in several loads: how many records are settled, and why one was parked.
alter table backlog add column settled integer not null default 0;
alter table backlog add column refusal text not null default '';
