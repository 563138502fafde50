-- The rules that the source's key had before, one on each line.
alter table scenario add column earlier_key_rules text not null default '';

-- A record that a keyed table holds, or is being sent. A record is in this table or in "record", never in both.
create table compact_record (
    scenario_id bigint not null,
    source_key  ${keyText} not null,
    -- Null where it is the source key.
    target_key  text,
    version     text,
    -- 16 bytes for the content, 4 for the steps and 8 for the source.
    digests     ${bytes} not null,
    -- The last run that read it, and the last that sent it, in which batch. 0 stands for none.
    run_id      bigint not null,
    sent_in     bigint not null,
    batch       integer not null,
    primary key (scenario_id, source_key)
) ${clustered};
create index compact_record_by_target_key on compact_record (scenario_id, target_key) where target_key is not null;

-- The intent to write a batch of compact records. It goes when they have their outcomes.
create table unsettled_batch (
    scenario_id bigint not null,
    run_id      bigint not null,
    batch       integer not null,
    creates     boolean not null,
    settles_at  bigint not null,
    primary key (scenario_id, run_id, batch)
) ${clustered};

-- The compact records, with the columns of "record".
create view expanded_record as
select c.scenario_id, 0 as leg, c.source_key, coalesce(c.target_key, c.source_key) as target_key, '' as target_scope,
    c.run_id, c.run_id as read_in, substr(${hexBefore}c.digests${hexAfter}, 41, 16) as source_digest, c.version,
    case when b.batch is not null then 'PENDING' when c.sent_in = c.run_id then 'DELIVERED' else 'UNCHANGED' end as state,
    true as in_target,
    case when b.batch is null then substr(${hexBefore}c.digests${hexAfter}, 1, 32) end as digest,
    case when b.batch is not null then substr(${hexBefore}c.digests${hexAfter}, 1, 32) end as doubt_digest,
    coalesce(b.creates, false) as doubt_creates, b.settles_at, cast(null as text) as handover, cast(null as text) as copy,
    substr(${hexBefore}c.digests${hexAfter}, 33, 16) as mapped_with
from compact_record c
left join unsettled_batch b on b.scenario_id = c.scenario_id and b.run_id = c.sent_in and b.batch = c.batch;

-- Some recent source records of a scenario whose content is not kept, on which an edit can be tried.
create table sample (
    id          ${generatedKey},
    scenario_id bigint not null,
    source_key  text not null,
    source      text not null
);
create index sample_by_scenario on sample (scenario_id, id);
