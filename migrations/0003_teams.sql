ALTER TABLE reviews ADD COLUMN usage_json TEXT;
