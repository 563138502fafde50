-- A call that is its own entry in the log of calls stays in the inbox once it is written. Its body was its records,
-- without their brackets, between these two texts. For any other call the four are null.
alter table inbox add column called_at bigint;
alter table inbox add column body_start text;
alter table inbox add column body_end text;
alter table inbox add column reply text;

-- The scenario's calls up to this id are written. It is 0 or the id of a row, so no new call can get an id below it.
alter table backlog add column written bigint not null default 0;
