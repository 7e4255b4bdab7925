-- After a rotation, calls carry the old secret's signature too, until previous_until.
ALTER TABLE registrations ADD COLUMN previous_secret TEXT;
ALTER TABLE registrations ADD COLUMN previous_until BIGINT;
-- When a webhook answered 410. Nothing is queued for it until it is saved again.
ALTER TABLE registrations ADD COLUMN disabled_at BIGINT;
-- A webhook's Retry-After. Nothing is sent to it before this time.
ALTER TABLE registrations ADD COLUMN resume_at BIGINT;

-- A deleted webhook's queue now goes with it.
DELETE FROM outbox WHERE webhook NOT IN (SELECT name FROM registrations WHERE kind = 'webhook');
