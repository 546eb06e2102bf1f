// node_modules/eventsource-parser/dist/index.js
var ParseError = class extends Error {
  constructor(message, options) {
    super(message), this.name = "ParseError", this.type = options.type, this.field = options.field, this.value = options.value, this.line = options.line;
  }
};
var LF = 10;
var CR = 13;
var SPACE = 32;
function noop(_arg) {
}
function createParser(config) {
  if (typeof config == "function")
    throw new TypeError(
      "`config` must be an object, got a function instead. Did you mean `createParser({onEvent: fn})`?"
    );
  const { onEvent = noop, onError = noop, onRetry = noop, onComment, maxBufferSize } = config, pendingFragments = [];
  let pendingFragmentsLength = 0, isFirstChunk = true, id, data, eventType, terminated = false;
  function feed(chunk) {
    if (terminated)
      throw new Error(
        "Cannot feed parser: it was terminated after exceeding the configured max buffer size. Call `reset()` to resume parsing."
      );
    if (isFirstChunk && (isFirstChunk = false, chunk.charCodeAt(0) === 239 && chunk.charCodeAt(1) === 187 && chunk.charCodeAt(2) === 191 && (chunk = chunk.slice(3))), pendingFragments.length === 0) {
      const trailing2 = processLines(chunk);
      trailing2 !== "" && (pendingFragments.push(trailing2), pendingFragmentsLength = trailing2.length), checkBufferSize();
      return;
    }
    if (chunk.indexOf(`
`) === -1 && chunk.indexOf("\r") === -1) {
      pendingFragments.push(chunk), pendingFragmentsLength += chunk.length, checkBufferSize();
      return;
    }
    pendingFragments.push(chunk);
    const input = pendingFragments.join("");
    pendingFragments.length = 0, pendingFragmentsLength = 0;
    const trailing = processLines(input);
    trailing !== "" && (pendingFragments.push(trailing), pendingFragmentsLength = trailing.length), checkBufferSize();
  }
  function checkBufferSize() {
    return terminated ? true : maxBufferSize === void 0 || pendingFragmentsLength + (data === void 0 ? 0 : data.length - 1) <= maxBufferSize ? false : (terminated = true, pendingFragments.length = 0, pendingFragmentsLength = 0, id = void 0, data = void 0, eventType = void 0, onError(
      new ParseError(`Buffered data exceeded max buffer size of ${maxBufferSize} characters`, {
        type: "max-buffer-size-exceeded"
      })
    ), true);
  }
  function processLines(chunk) {
    let searchIndex = 0;
    if (chunk.indexOf("\r") === -1) {
      let lfIndex = chunk.indexOf(`
`, searchIndex);
      for (; lfIndex !== -1; ) {
        if (searchIndex === lfIndex) {
          data !== void 0 && onEvent({
            id,
            event: eventType,
            data: maxBufferSize === void 0 ? data : data.slice(0, -1)
          }), id = void 0, data = void 0, eventType = void 0, searchIndex = lfIndex + 1, lfIndex = chunk.indexOf(`
`, searchIndex);
          continue;
        }
        const firstCharCode = chunk.charCodeAt(searchIndex);
        if (isDataPrefix(chunk, searchIndex, firstCharCode)) {
          const valueStart = chunk.charCodeAt(searchIndex + 5) === SPACE ? searchIndex + 6 : searchIndex + 5, value = chunk.slice(valueStart, lfIndex);
          if (data === void 0 && chunk.charCodeAt(lfIndex + 1) === LF) {
            onEvent({ id, event: eventType, data: value }), id = void 0, data = void 0, eventType = void 0, searchIndex = lfIndex + 2, lfIndex = chunk.indexOf(`
`, searchIndex);
            continue;
          }
          appendData(value);
        } else isEventPrefix(chunk, searchIndex, firstCharCode) ? eventType = chunk.slice(
          chunk.charCodeAt(searchIndex + 6) === SPACE ? searchIndex + 7 : searchIndex + 6,
          lfIndex
        ) || void 0 : parseLine(chunk, searchIndex, lfIndex);
        if (maxBufferSize !== void 0 && checkBufferSize()) return "";
        searchIndex = lfIndex + 1, lfIndex = chunk.indexOf(`
`, searchIndex);
      }
      return chunk.slice(searchIndex);
    }
    for (; searchIndex < chunk.length; ) {
      const crIndex = chunk.indexOf("\r", searchIndex), lfIndex = chunk.indexOf(`
`, searchIndex);
      let lineEnd = -1;
      if (crIndex !== -1 && lfIndex !== -1 ? lineEnd = crIndex < lfIndex ? crIndex : lfIndex : crIndex !== -1 ? crIndex === chunk.length - 1 ? lineEnd = -1 : lineEnd = crIndex : lfIndex !== -1 && (lineEnd = lfIndex), lineEnd === -1)
        break;
      if (parseLine(chunk, searchIndex, lineEnd), maxBufferSize !== void 0 && checkBufferSize()) return "";
      searchIndex = lineEnd + 1, chunk.charCodeAt(searchIndex - 1) === CR && chunk.charCodeAt(searchIndex) === LF && searchIndex++;
    }
    return chunk.slice(searchIndex);
  }
  function parseLine(chunk, start, end) {
    if (start === end) {
      dispatchEvent();
      return;
    }
    const firstCharCode = chunk.charCodeAt(start);
    if (isDataPrefix(chunk, start, firstCharCode)) {
      const valueStart = chunk.charCodeAt(start + 5) === SPACE ? start + 6 : start + 5, value2 = chunk.slice(valueStart, end);
      appendData(value2);
      return;
    }
    if (isEventPrefix(chunk, start, firstCharCode)) {
      eventType = chunk.slice(chunk.charCodeAt(start + 6) === SPACE ? start + 7 : start + 6, end) || void 0;
      return;
    }
    if (firstCharCode === 105 && chunk.charCodeAt(start + 1) === 100 && chunk.charCodeAt(start + 2) === 58) {
      const value2 = chunk.slice(chunk.charCodeAt(start + 3) === SPACE ? start + 4 : start + 3, end);
      value2.includes("\0") || (id = value2);
      return;
    }
    if (firstCharCode === 58) {
      if (onComment) {
        const line2 = chunk.slice(start, end);
        onComment(line2.slice(chunk.charCodeAt(start + 1) === SPACE ? 2 : 1));
      }
      return;
    }
    const line = chunk.slice(start, end), fieldSeparatorIndex = line.indexOf(":");
    if (fieldSeparatorIndex === -1) {
      processField(line, "", line);
      return;
    }
    const field = line.slice(0, fieldSeparatorIndex), offset = line.charCodeAt(fieldSeparatorIndex + 1) === SPACE ? 2 : 1, value = line.slice(fieldSeparatorIndex + offset);
    processField(field, value, line);
  }
  function appendData(value) {
    if (maxBufferSize === void 0) {
      data = data === void 0 ? value : data + `
` + value;
      return;
    }
    const prefix = data != null ? data : "";
    data = prefix + (prefix.length + value.length <= maxBufferSize ? [value, `
`].join("") : value + `
`);
  }
  function processField(field, value, line) {
    switch (field) {
      case "event":
        eventType = value || void 0;
        break;
      case "data":
        appendData(value);
        break;
      case "id":
        value.includes("\0") || (id = value);
        break;
      case "retry":
        /^\d+$/.test(value) ? onRetry(parseInt(value, 10)) : onError(
          new ParseError(`Invalid \`retry\` value: "${value}"`, {
            type: "invalid-retry",
            value,
            line
          })
        );
        break;
      default:
        onError(
          new ParseError(
            `Unknown field "${field.length > 20 ? `${field.slice(0, 20)}\u2026` : field}"`,
            { type: "unknown-field", field, value, line }
          )
        );
        break;
    }
  }
  function dispatchEvent() {
    data !== void 0 && onEvent({
      id,
      event: eventType,
      data: maxBufferSize === void 0 ? data : data.slice(0, -1)
    }), id = void 0, data = void 0, eventType = void 0;
  }
  function reset(options = {}) {
    if (options.consume && pendingFragments.length > 0) {
      const incompleteLine = pendingFragments.join("");
      parseLine(incompleteLine, 0, incompleteLine.length);
    }
    isFirstChunk = true, id = void 0, data = void 0, eventType = void 0, pendingFragments.length = 0, pendingFragmentsLength = 0, terminated = false;
  }
  return { feed, reset };
}
function isDataPrefix(chunk, i, firstCharCode) {
  return firstCharCode === 100 && chunk.charCodeAt(i + 1) === 97 && chunk.charCodeAt(i + 2) === 116 && chunk.charCodeAt(i + 3) === 97 && chunk.charCodeAt(i + 4) === 58;
}
function isEventPrefix(chunk, i, firstCharCode) {
  return firstCharCode === 101 && chunk.charCodeAt(i + 1) === 118 && chunk.charCodeAt(i + 2) === 101 && chunk.charCodeAt(i + 3) === 110 && chunk.charCodeAt(i + 4) === 116 && chunk.charCodeAt(i + 5) === 58;
}

// node_modules/eventsource-parser/dist/stream.js
var EventSourceParserStream = class extends TransformStream {
  constructor({ onError, onRetry, onComment, maxBufferSize } = {}) {
    let parser;
    super({
      start(controller) {
        parser = createParser({
          onEvent: (event) => {
            controller.enqueue(event);
          },
          onError(error) {
            typeof onError == "function" && onError(error), (onError === "terminate" || error.type === "max-buffer-size-exceeded") && controller.error(error);
          },
          onRetry,
          onComment,
          maxBufferSize
        });
      },
      transform(chunk) {
        parser.feed(chunk);
      }
    });
  }
};

// node_modules/is-network-error/index.js
var objectToString = Object.prototype.toString;
var isError = (value) => objectToString.call(value) === "[object Error]";
var errorMessages = /* @__PURE__ */ new Set([
  "network error",
  // Chrome
  "NetworkError when attempting to fetch resource.",
  // Firefox
  "The Internet connection appears to be offline.",
  // Safari 16
  "Network request failed",
  // `cross-fetch`
  "fetch failed",
  // Undici (Node.js)
  "terminated",
  // Undici (Node.js)
  " A network error occurred.",
  // Bun (WebKit)
  "Network connection lost"
  // Cloudflare Workers (fetch)
]);
function isNetworkError(error) {
  const isValid = error && isError(error) && error.name === "TypeError" && typeof error.message === "string";
  if (!isValid) {
    return false;
  }
  const { message, stack } = error;
  if (message === "Load failed" || message.startsWith("Load failed (") && message.endsWith(")")) {
    return stack === void 0 || "__sentry_captured__" in error;
  }
  if (message.startsWith("error sending request for url")) {
    return true;
  }
  if (message === "Failed to fetch" || message.startsWith("Failed to fetch (") && message.endsWith(")")) {
    return true;
  }
  return errorMessages.has(message);
}

// node_modules/p-retry/index.js
function validateRetries(retries) {
  if (typeof retries === "number") {
    if (retries < 0) {
      throw new TypeError("Expected `retries` to be a non-negative number.");
    }
    if (Number.isNaN(retries)) {
      throw new TypeError("Expected `retries` to be a valid number or Infinity, got NaN.");
    }
  } else if (retries !== void 0) {
    throw new TypeError("Expected `retries` to be a number or Infinity.");
  }
}
function validateNumberOption(name, value, { min = 0, allowInfinity = false } = {}) {
  if (value === void 0) {
    return;
  }
  if (typeof value !== "number" || Number.isNaN(value)) {
    throw new TypeError(`Expected \`${name}\` to be a number${allowInfinity ? " or Infinity" : ""}.`);
  }
  if (!allowInfinity && !Number.isFinite(value)) {
    throw new TypeError(`Expected \`${name}\` to be a finite number.`);
  }
  if (value < min) {
    throw new TypeError(`Expected \`${name}\` to be \u2265 ${min}.`);
  }
}
var AbortError = class extends Error {
  constructor(message) {
    super();
    if (message instanceof Error) {
      this.originalError = message;
      ({ message } = message);
    } else {
      this.originalError = new Error(message);
      this.originalError.stack = this.stack;
    }
    this.name = "AbortError";
    this.message = message;
  }
};
function calculateDelay(retriesConsumed, options) {
  const attempt = Math.max(1, retriesConsumed + 1);
  const random = options.randomize ? Math.random() + 1 : 1;
  let timeout = Math.round(random * options.minTimeout * options.factor ** (attempt - 1));
  timeout = Math.min(timeout, options.maxTimeout);
  return timeout;
}
function calculateRemainingTime(start, max) {
  if (!Number.isFinite(max)) {
    return max;
  }
  return max - (performance.now() - start);
}
async function onAttemptFailure({ error, attemptNumber, retriesConsumed, startTime, options }) {
  const normalizedError = error instanceof Error ? error : new TypeError(`Non-error was thrown: "${error}". You should only throw errors.`);
  if (normalizedError instanceof AbortError) {
    throw normalizedError.originalError;
  }
  const retriesLeft = Number.isFinite(options.retries) ? Math.max(0, options.retries - retriesConsumed) : options.retries;
  const maxRetryTime = options.maxRetryTime ?? Number.POSITIVE_INFINITY;
  const context = Object.freeze({
    error: normalizedError,
    attemptNumber,
    retriesLeft,
    retriesConsumed
  });
  await options.onFailedAttempt(context);
  if (calculateRemainingTime(startTime, maxRetryTime) <= 0) {
    throw normalizedError;
  }
  const consumeRetry = await options.shouldConsumeRetry(context);
  const remainingTime = calculateRemainingTime(startTime, maxRetryTime);
  if (remainingTime <= 0 || retriesLeft <= 0) {
    throw normalizedError;
  }
  if (normalizedError instanceof TypeError && !isNetworkError(normalizedError)) {
    if (consumeRetry) {
      throw normalizedError;
    }
    options.signal?.throwIfAborted();
    return false;
  }
  if (!await options.shouldRetry(context)) {
    throw normalizedError;
  }
  if (!consumeRetry) {
    options.signal?.throwIfAborted();
    return false;
  }
  const delayTime = calculateDelay(retriesConsumed, options);
  const finalDelay = Math.min(delayTime, remainingTime);
  options.signal?.throwIfAborted();
  if (finalDelay > 0) {
    await new Promise((resolve, reject) => {
      const onAbort = () => {
        clearTimeout(timeoutToken);
        options.signal?.removeEventListener("abort", onAbort);
        reject(options.signal.reason);
      };
      const timeoutToken = setTimeout(() => {
        options.signal?.removeEventListener("abort", onAbort);
        resolve();
      }, finalDelay);
      if (options.unref) {
        timeoutToken.unref?.();
      }
      options.signal?.addEventListener("abort", onAbort, { once: true });
    });
  }
  options.signal?.throwIfAborted();
  return true;
}
async function pRetry(input, options = {}) {
  options = { ...options };
  validateRetries(options.retries);
  if (Object.hasOwn(options, "forever")) {
    throw new Error("The `forever` option is no longer supported. For many use-cases, you can set `retries: Infinity` instead.");
  }
  options.retries ??= 10;
  options.factor ??= 2;
  options.minTimeout ??= 1e3;
  options.maxTimeout ??= Number.POSITIVE_INFINITY;
  options.maxRetryTime ??= Number.POSITIVE_INFINITY;
  options.randomize ??= false;
  options.onFailedAttempt ??= () => {
  };
  options.shouldRetry ??= () => true;
  options.shouldConsumeRetry ??= () => true;
  validateNumberOption("factor", options.factor, { min: 0, allowInfinity: false });
  validateNumberOption("minTimeout", options.minTimeout, { min: 0, allowInfinity: false });
  validateNumberOption("maxTimeout", options.maxTimeout, { min: 0, allowInfinity: true });
  validateNumberOption("maxRetryTime", options.maxRetryTime, { min: 0, allowInfinity: true });
  if (!(options.factor > 0)) {
    options.factor = 1;
  }
  options.signal?.throwIfAborted();
  let attemptNumber = 0;
  let retriesConsumed = 0;
  const startTime = performance.now();
  while (Number.isFinite(options.retries) ? retriesConsumed <= options.retries : true) {
    attemptNumber++;
    try {
      options.signal?.throwIfAborted();
      const result = await input(attemptNumber);
      options.signal?.throwIfAborted();
      return result;
    } catch (error) {
      if (await onAttemptFailure({
        error,
        attemptNumber,
        retriesConsumed,
        startTime,
        options
      })) {
        retriesConsumed++;
      }
    }
  }
  throw new Error("Retry attempts exhausted without throwing an error.");
}

// src/index.ts
var Problem = class extends Error {
  constructor(body) {
    super(body.detail);
    this.body = body;
    this.name = "Problem";
    this.code = body.code;
    this.status = body.status;
    this.pointer = body.pointer;
  }
  body;
  code;
  status;
  pointer;
};
var SILENCE_MS = 45e3;
var Shadowlog = class {
  constructor(url, key, retries = 6) {
    this.key = key;
    this.retries = retries;
    this.url = url.replace(/\/+$/, "");
  }
  key;
  retries;
  url;
  run(id, actingAs) {
    return new Run(this, id, actingAs);
  }
  me = () => this.json("GET", "/v1/me");
  rulesets = () => this.json("GET", "/v1/rulesets");
  ruleset = (id) => this.json("GET", `/v1/rulesets/${encodeURIComponent(id)}`);
  hosts = () => this.json("GET", "/v1/hosts");
  createHost = (name) => this.json("POST", "/v1/hosts", { json: { name } });
  revokeHost = (id) => this.json("DELETE", `/v1/hosts/${encodeURIComponent(id)}`);
  rekeyHost = (id) => this.json("POST", `/v1/hosts/${encodeURIComponent(id)}/key`);
  campaigns = (query = {}) => this.json("GET", "/v1/campaigns", { query });
  createCampaign = (json) => this.json("POST", "/v1/campaigns", { json });
  campaign = (id) => new Campaign(this, id);
  feed = (query = {}) => this.json("GET", "/v1/feed", { query });
  webhooks = () => this.json("GET", "/v1/webhooks");
  createWebhook = (json) => this.json("POST", "/v1/webhooks", { json });
  testWebhook = (id) => this.json("POST", `/v1/webhooks/${encodeURIComponent(id)}/test`);
  resumeWebhook = (id, after) => this.json("POST", `/v1/webhooks/${encodeURIComponent(id)}/resume`, { json: { after } });
  rekeyWebhook = (id) => this.json("POST", `/v1/webhooks/${encodeURIComponent(id)}/key`);
  deleteWebhook = (id) => this.json("DELETE", `/v1/webhooks/${encodeURIComponent(id)}`);
  runs = (query = {}) => this.json("GET", "/v1/runs", { query });
  createRun = (json, idempotencyKey = newKey()) => this.json("POST", "/v1/runs", { json, once: idempotencyKey });
  importCampaign = (data) => this.json("POST", "/v1/campaigns/import", { data });
  importRun = (data, query = {}) => this.json("POST", "/v1/runs/import", { data, query });
  async json(method, path, call = {}) {
    return this.attempt(method, path, call, (response) => response.status === 204 ? void 0 : response.json());
  }
  /** Tries again when that cannot do anything twice: a read, a request with a key, or one that was turned away. */
  async attempt(method, path, call, read) {
    const query = Object.entries(call.query ?? {}).filter(([, value]) => value !== void 0);
    const search = new URLSearchParams(query.map(([name, value]) => [name, String(value)])).toString();
    const headers = { Authorization: `Bearer ${this.key}` };
    if (call.once) headers["Idempotency-Key"] = call.once;
    if (call.json !== void 0) headers["Content-Type"] = "application/json";
    const request = { method, headers, body: call.data ?? JSON.stringify(call.json), signal: call.signal };
    const repeatable = method === "GET" || call.once !== void 0;
    const url = this.url + path + (search && `?${search}`);
    let askedToWait = 0;
    async function once() {
      askedToWait = 0;
      const response = await fetch(url, request);
      if (response.ok) return await read(response);
      askedToWait = Number(response.headers.get("Retry-After")) * 1e3 || 0;
      throw await problemIn(response);
    }
    async function shouldRetry({ error }) {
      const turnedAway = error instanceof Problem && error.status === 429;
      if (!turnedAway && !(repeatable && isPassing(error))) return false;
      await sleep(askedToWait);
      return true;
    }
    return await pRetry(once, { retries: this.retries, minTimeout: 100, maxTimeout: 5e3, randomize: true, signal: call.signal, shouldRetry });
  }
};
var Campaign = class {
  constructor(client, id) {
    this.client = client;
    this.id = id;
  }
  client;
  id;
  summary = () => this.json("GET", "");
  change = (json) => this.json("PATCH", "", { json });
  delete = () => this.json("DELETE", "");
  export = () => this.client.attempt("GET", `/v1/campaigns/${encodeURIComponent(this.id)}/export`, {}, (response) => response.blob());
  library = () => this.json("GET", "/library");
  keep = (json) => this.json("POST", "/library", { json });
  discard = (item) => this.json("DELETE", `/library/${encodeURIComponent(item)}`);
  characters = () => this.json("GET", "/characters");
  createRun = (json, idempotencyKey = newKey()) => this.json("POST", "/runs", { json, once: idempotencyKey });
  members = (query = {}) => this.json("GET", "/members", { query });
  createMember = (json, once = newKey()) => this.json("POST", "/members", { json, once });
  changeMember = (id, json) => this.json("PATCH", `/members/${encodeURIComponent(id)}`, { json });
  rekeyMember = (id) => this.json("POST", `/members/${encodeURIComponent(id)}/key`);
  revokeMember = (id) => this.json("DELETE", `/members/${encodeURIComponent(id)}`);
  json(method, path, call = {}) {
    return this.client.json(method, `/v1/campaigns/${encodeURIComponent(this.id)}${path}`, call);
  }
};
var Run = class {
  constructor(client, id, actingAs) {
    this.client = client;
    this.id = id;
    this.actingAs = actingAs;
    this.path = `/v1/runs/${encodeURIComponent(id)}`;
  }
  client;
  id;
  actingAs;
  path;
  summary = () => this.json("GET", "");
  delete = (query = {}) => this.json("DELETE", "", { query });
  change = (json) => this.json("PATCH", "", { json });
  /** What the whole table saw, unless `secrets` is set. */
  recap = (query = {}) => this.json("GET", "/recap", { query });
  recapMarkdown = (query = {}) => this.client.attempt("GET", `${this.path}/recap`, this.seated({ query: { ...query, format: "markdown" } }), (response) => response.text());
  fork = (json = {}) => this.json("POST", "/forks", { json });
  seats = (query = {}) => this.json("GET", "/seats", { query });
  createSeat = (json, once = newKey()) => this.json("POST", "/seats", { json, once });
  changeSeat = (id, json) => this.json("PATCH", `/seats/${encodeURIComponent(id)}`, { json });
  rekeySeat = (id) => this.json("POST", `/seats/${encodeURIComponent(id)}/key`);
  revokeSeat = (id) => this.json("DELETE", `/seats/${encodeURIComponent(id)}`);
  ticket = () => this.json("POST", "/tickets");
  /** Name the rule set's state for a precise type: `run.state<Schemas["NeonState"]>()`. */
  state = (query = {}) => this.json("GET", "/state", { query });
  cards = (query = {}) => this.json("GET", "/cards", { query });
  trends = () => this.json("GET", "/trends");
  character = (id, query = {}) => this.json("GET", `/characters/${encodeURIComponent(id)}`, { query });
  characterHistory = (id, query = {}) => this.json("GET", `/characters/${encodeURIComponent(id)}/history`, { query });
  gaugeHistory = (character, gauge) => this.json("GET", `/characters/${encodeURIComponent(character)}/gauges/${encodeURIComponent(gauge)}`);
  entry = (seq) => this.json("GET", `/entries/${seq}`);
  entries = (query = {}) => this.json("GET", "/entries", { query });
  query = (query) => this.json("POST", "/queries", { json: { query } });
  findWords = (json) => this.json("POST", "/redactions/preview", { json });
  audit = () => this.json("GET", "/audit");
  export = (query = {}) => this.client.attempt("GET", `${this.path}/export`, this.seated({ query }), (response) => response.blob());
  importCharacter = (data, query = {}) => this.json("POST", "/characters/import", { data, query, once: newKey() });
  characterFile = (id) => this.json("GET", `/characters/${encodeURIComponent(id)}/file`);
  actions = (character) => this.json("GET", "/actions", { query: { character } });
  completions = (line) => this.json("GET", "/completions", { query: { line } });
  /** For the pickers of a form. The GM may ask about the moment after an earlier entry. */
  choices = (command, at) => this.json("POST", "/commands/choices", { json: { command, at } });
  /** Of a command or a line. Nothing is stored or rolled. */
  check = (sent, { character, ...query } = {}) => this.json("POST", "/commands/check", { query, json: typeof sent === "string" ? { line: sent, character } : { command: sent } });
  preview = (edits, settles) => this.json("POST", "/corrections/preview", { json: { edits, settles } });
  correct = (edits, how = {}) => {
    const { idempotencyKey = newKey(), ...more } = how;
    return this.json("POST", "/corrections", { json: { edits, ...more }, once: idempotencyKey });
  };
  send(command, how = {}) {
    return this.play({ command }, how);
  }
  sendDraft = (command, how = {}) => this.play({ command }, how);
  /** `help`, `log` and `recap` are answered with `{ help }`. `confirm` is for a line that is a correction. */
  sendLine = (line, how = {}) => this.play({ line }, how);
  play(sent, how) {
    const { throwDice, idempotencyKey = newKey(), ...more } = how;
    const post = (dice) => this.json("POST", "/commands", { json: { ...sent, ...more, dice }, once: idempotencyKey });
    return throwDice ? withTableDice(post, throwDice, more.dice ?? []) : post(more.dice);
  }
  /** Every entry after a seq, once and in order, across lost connections. It throws if the seat is revoked. */
  async *follow(after = 0, how = {}) {
    while (!how.signal?.aborted) {
      const connection = new AbortController();
      const hangUp = () => connection.abort();
      how.signal?.addEventListener("abort", hangUp);
      try {
        const call = this.seated({ query: { after, include: how.include }, signal: connection.signal });
        const response = await this.client.attempt("GET", `${this.path}/stream`, call, (response2) => response2);
        how.onLive?.(true);
        for await (const { event, data } of eventsIn(response, hangUp)) {
          if (event === "seat") how.onSeat?.();
          if (event) continue;
          const entry = JSON.parse(data);
          after = entry.seq;
          yield entry;
        }
      } catch (error) {
        if (!isPassing(error)) throw error;
      } finally {
        how.signal?.removeEventListener("abort", hangUp);
        hangUp();
      }
      if (how.signal?.aborted) return;
      how.onLive?.(false);
      await sleep(250 + Math.random() * 500);
    }
  }
  json(method, path, call = {}) {
    return this.client.json(method, this.path + path, this.seated(call));
  }
  seated(call) {
    return { ...call, query: { ...call.query, as: this.actingAs } };
  }
};
async function withTableDice(send, throwDice, dice = []) {
  for (; ; ) {
    try {
      return await send(dice);
    } catch (error) {
      if (!(error instanceof Problem) || error.code !== "dice_needed") throw error;
      dice = [...dice, await throwDice(error.body)];
    }
  }
}
async function* eventsIn(response, onSilence) {
  let watchdog;
  const watch = new TransformStream({
    start: () => void (watchdog = setTimeout(onSilence, SILENCE_MS)),
    transform(text, onward) {
      clearTimeout(watchdog);
      watchdog = setTimeout(onSilence, SILENCE_MS);
      onward.enqueue(text);
    }
  });
  const reader = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(watch).pipeThrough(new EventSourceParserStream()).getReader();
  try {
    for (let next; !(next = await reader.read()).done; ) yield next.value;
  } finally {
    clearTimeout(watchdog);
  }
}
async function problemIn(response) {
  const body = await response.json().catch(() => void 0);
  const { status, statusText: title } = response;
  return new Problem(body?.code ? body : { type: "about:blank", title, status, code: "unavailable", detail: `HTTP ${status}` });
}
function isPassing(error) {
  return !(error instanceof Problem) || [429, 502, 503, 504].includes(error.status);
}
function newKey() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(36)).join("-");
}
function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
export {
  Campaign,
  Problem,
  Run,
  Shadowlog,
  newKey,
  withTableDice
};
