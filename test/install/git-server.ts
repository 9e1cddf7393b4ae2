import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { buffer } from "node:stream/consumers";

/** Serves one repository over HTTP, as a git host does, at `/tercet.git` on a free port of this machine. */
export async function serveRepository(folder: string): Promise<Server> {
  const server = createServer(async (request, response) => {
    const [path, query = ""] = request.url!.split("?");
    const { stdout } = spawnSync("git", ["http-backend"], {
      input: await buffer(request),
      maxBuffer: Infinity,
      env: {
        PATH: process.env.PATH,
        GIT_PROJECT_ROOT: folder,
        GIT_HTTP_EXPORT_ALL: "1",
        PATH_INFO: path!.replace("/tercet.git", "/.git"),
        QUERY_STRING: query,
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: request.headers["content-type"],
        HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
      },
    });
    const end = stdout.indexOf("\r\n\r\n");
    const lines = stdout.subarray(0, end).toString().split("\r\n");
    const { Status = "200", ...headers } = Object.fromEntries(lines.map((line) => line.split(": ")));
    response.writeHead(parseInt(Status), headers).end(stdout.subarray(end + 4));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}
