// Run by test_typescript_client.py, beside an installed copy of the packed client.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { Problem, Shadowlog } from "shadowlog-client";
import { play } from "./sample.js";

const { SERVER, KEY } = process.env;

// The sample in the docs: 12 hp, less three dice that show 2.
assert.equal(await play(SERVER, KEY), 6);

// A way to the server that misbehaves when it is told to.
let mischief = [];
const seen = [];
const proxy = createServer(async (request, response) => {
  const trick = mischief.shift();
  seen.push({ at: performance.now(), key: request.headers["idempotency-key"] });
  if (trick === "busy") return response.writeHead(503, { "Retry-After": "1" }).end("A proxy's own page");
  const body = request.method === "GET" ? undefined : Buffer.concat(await request.toArray());
  const headers = { authorization: request.headers.authorization, ...(seen.at(-1).key && { "idempotency-key": seen.at(-1).key }) };
  const answer = await fetch(SERVER + request.url, { method: request.method, headers, body });
  if (trick === "lose") return response.destroy();
  response.writeHead(answer.status);
  for await (const chunk of answer.body ?? []) response.write(chunk);
  response.end();
}).listen(0, "127.0.0.1");
await once(proxy, "listening");

const client = new Shadowlog(`http://127.0.0.1:${proxy.address().port}/`, KEY);
const run = client.run((await client.createRun({ ruleset: "neon", name: "Flaky" })).id);

seen.length = 0;
mischief = ["lose", "busy"];
assert.equal((await run.send({ type: "note", text: "Once" })).seq, 2);
assert.equal(new Set(seen.map((it) => it.key)).size, 1);
assert.ok(seen[2].at - seen[1].at >= 990, "Retry-After is honoured");
assert.equal((await run.summary()).seq, 2);

mischief = ["lose"];
await assert.rejects(run.fork());
mischief = ["lose"];
await run.createSeat({ name: "Once", role: "spectator" });
const { seats } = await run.seats();
assert.deepEqual(seats.map((seat) => seat.name), ["GM", "Once"]);

await assert.rejects(run.send({ type: "roll", dice: "2d" }), (error) => error instanceof Problem && error.code === "bad_notation" && error.pointer === "/command/dice");

assert.deepEqual((await run.completions("spawn gu")).completions.map((it) => it.line), ["spawn Guard "]);
assert.equal((await run.check("spawn guard")).command.template, "guard");
assert.equal((await run.actions()).actions[0].label, "Spawn");
assert.match((await run.sendLine("help roll")).help, /^roll DICE/);

const followed = [];
await assert.rejects(async () => {
  for await (const entry of client.run(run.id, seats[1].id).follow(1)) {
    followed.push(entry.seq);
    proxy.closeAllConnections();
    if (entry.seq < 4) await run.send({ type: "note", text: "More" });
    else await new Shadowlog(SERVER, KEY).run(run.id).revokeSeat(seats[1].id);
  }
}, { code: "not_found" });
assert.deepEqual(followed, [2, 3, 4]);

console.log("all done");
process.exit(0);
