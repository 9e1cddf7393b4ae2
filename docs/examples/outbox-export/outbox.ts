import sqlite from "node-sqlite3-wasm";

export interface Post {
  id: string;
  platform: string;
  account_id: string;
  campaign: string | null;
  text: string;
  status: string;
  approved_at: string | null;
  scheduled_at: string | null;
  remote_id: string | null;
  last_error: string | null;
  created_at: string;
  /** This and the next three come from the campaign that staged the post, if one did. */
  brand_id: string | null;
  campaign_id: string | null;
  locale: string | null;
  evidence_json: string | null;
  /** Oldest first. */
  events: { kind: string; at: string }[];
  snapshots: Snapshot[];
}

export interface Snapshot {
  id: number;
  source: string;
  observed_at: string;
  window_start: string | null;
  window_end: string | null;
  metric_status: string | null;
  [metric: string]: string | number | null;
}

/** Opens the database read-only, so that an export can't change a row. */
export function readPosts(path: string): Post[] {
  const database = new sqlite.Database(path, { readOnly: true });
  try {
    const byPost = (query: string): Map<unknown, unknown[]> => {
      const groups = new Map<unknown, unknown[]>();
      for (const row of database.all(query)) {
        if (!groups.has(row.post_id)) groups.set(row.post_id, []);
        groups.get(row.post_id)!.push(row);
      }
      return groups;
    };
    const events = byPost("SELECT * FROM events ORDER BY julianday(at), rowid");
    const snapshots = byPost("SELECT * FROM metric_snapshots ORDER BY id");
    return database
      .all("SELECT * FROM posts LEFT JOIN campaign_variants ON post_id = id ORDER BY id")
      .map((row) => ({ ...row, events: events.get(row.id) ?? [], snapshots: snapshots.get(row.id) ?? [] }) as Post);
  } finally {
    database.close();
  }
}
