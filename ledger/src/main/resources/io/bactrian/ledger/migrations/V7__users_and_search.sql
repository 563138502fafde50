create table console_user (
    name          text primary key,
    role          text not null,
    password_hash text not null
);

-- What people have done in the console. The scenario is empty where there is none.
create table console_action (
    done_at   bigint not null,
    user_name text not null,
    scenario  text not null,
    detail    text not null
);
create index console_action_by_time on console_action (done_at);

-- The business numbers in the records' events, in upper case.
create table record_number (
    number      ${keyText} not null,
    scenario_id bigint not null,
    source_key  ${keyText} not null,
    primary key (number, scenario_id, source_key)
) ${clustered};

-- The events up to this id are older than that table, and the service has yet to add their numbers.
create table unindexed_events (last_id bigint not null);
insert into unindexed_events select coalesce(max(id), 0) from event;

drop index event_by_record;
create index event_by_record on event (scenario_id, source_key, happened_at);

create index record_not_delivered on record (scenario_id, state, source_key) where state <> 'DELIVERED' and state <> 'UNCHANGED' and state <> 'PENDING';
