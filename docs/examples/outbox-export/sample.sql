CREATE TABLE posts (
  id TEXT PRIMARY KEY, platform TEXT NOT NULL, account_id TEXT NOT NULL, campaign TEXT, text TEXT NOT NULL,
  status TEXT NOT NULL, approved_at TEXT, scheduled_at TEXT, remote_id TEXT, last_error TEXT, created_at TEXT NOT NULL
);
-- A post has a row here only if it was staged as part of a campaign.
CREATE TABLE campaign_variants (
  post_id TEXT PRIMARY KEY, brand_id TEXT NOT NULL, campaign_id TEXT NOT NULL, locale TEXT, evidence_json TEXT
);
CREATE TABLE events (post_id TEXT NOT NULL, kind TEXT NOT NULL, at TEXT NOT NULL);
CREATE TABLE metric_snapshots (
  id INTEGER PRIMARY KEY, post_id TEXT NOT NULL, source TEXT NOT NULL, observed_at TEXT NOT NULL,
  window_start TEXT, window_end TEXT, metric_status TEXT, views INTEGER, impressions INTEGER, likes INTEGER,
  replies INTEGER, reposts INTEGER, saves INTEGER, clicks INTEGER, signups INTEGER
);

INSERT INTO posts VALUES
  ('post-000000000001', 'bluesky', 'acme-bluesky', 'launch', 'Version 2.0 is out 🎉', 'published',
   '2026-10-14T10:00:00Z', NULL, 'at://did:plc:abc/app.bsky.feed.post/3k', NULL, '2026-10-14T09:00:00Z'),
  ('post-000000000002', 'bluesky', 'acme-bluesky', 'launch', 'It works offline.', 'scheduled',
   '2026-10-14T10:00:00Z', '2026-10-20T09:00:00+02:00', NULL, NULL, '2026-10-14T09:00:00Z'),
  ('post-000000000003', 'bluesky', 'acme-bluesky', 'launch', 'Read the notes.', 'needs_review',
   '2026-10-14T10:00:00Z', NULL, NULL, 'timeout', '2026-10-14T09:00:00Z'),
  ('post-000000000004', 'bluesky', 'acme-bluesky', 'Odds and ends', 'Not part of a campaign.', 'draft',
   NULL, NULL, NULL, NULL, '2026-10-14T09:00:00Z'),
  ('post-000000000005', 'reddit', 'acme-reddit', 'launch', 'Posted by hand.', 'published_manual',
   NULL, NULL, NULL, NULL, '2026-10-14T09:00:00Z'),
  ('post-000000000006', 'bluesky', 'acme-bluesky', 'launch', 'Try it with password=example', 'draft',
   NULL, NULL, NULL, NULL, '2026-10-14T09:00:00Z');

INSERT INTO campaign_variants VALUES
  ('post-000000000001', 'acme', 'launch', 'en-US',
   '[{"id": "notes", "claim": "Version 2.0 works offline.", "url": "https://example.com/releases/2.0",
      "verification": "primary_source_checked", "checked_at": "2026-10-14T10:30:00+02:00"},
     {"id": "size", "claim": "The download is 4 MB.", "url": "https://example.com/download",
      "verification": "owner_attested", "checked_at": "2026-10-14T08:30:00Z"}]'),
  ('post-000000000002', 'acme', 'launch', NULL,
   '[{"id": "size", "claim": "The download is 5 MB.", "url": "https://example.com/download",
      "verification": "owner_attested", "checked_at": "2026-10-14T08:30:00Z"}]'),
  ('post-000000000003', 'acme', 'launch', 'en-US', NULL),
  ('post-000000000005', 'acme', 'launch', 'en-US', NULL),
  ('post-000000000006', 'acme', 'launch', 'en-US', NULL);

INSERT INTO events VALUES
  ('post-000000000001', 'send_claimed', '2026-10-15T07:00:00Z'),
  ('post-000000000001', 'published', '2026-10-15T07:00:02Z'),
  ('post-000000000003', 'send_claimed', '2026-10-15T08:00:00Z');

INSERT INTO metric_snapshots (post_id, source, observed_at, window_start, window_end, metric_status, likes) VALUES
  ('post-000000000001', 'native-api', '2026-10-17T07:00:00Z', '2026-10-15T09:00:00+02:00', '2026-10-17T07:00:00Z',
   '{"views": {"status": "estimated", "value": 1200}}', 12),
  ('post-000000000001', 'native-api', '2026-10-18T07:00:00Z', '2026-10-15T07:00:00Z', NULL, NULL, 15),
  ('post-000000000003', 'native-api', '2026-10-17T07:00:00Z', NULL, NULL, NULL, 1);
