// Swagger UI resolves every branch of a union before it draws, and hangs on the hundreds of commands and events.
// So each such union only names its branches, and the branches are on pages of their own: /docs?schemas=Neon.
export {};

declare function SwaggerUIBundle(options: object): void;

interface Schema {
  oneOf?: { $ref?: string }[];
  anyOf?: { $ref?: string }[];
  discriminator?: { mapping?: object };
  [keyword: string]: unknown;
}

interface Spec {
  info: { description: string };
  paths: Record<string, object>;
  components: { schemas: Record<string, Schema>; responses: Record<string, { description: string }> };
}

type Resolver = (spec: Spec, path: string[], options: object) => Promise<unknown>;

const MOST_BRANCHES = 2;
const EXAMPLE = { type: "roll", dice: "2d6+1" };

const spec = (await (await fetch("openapi.json")).json()) as Spec;
const { schemas } = spec.components;
const branchesOf = (schema: Schema = {}) =>
  (schema.oneOf ?? schema.anyOf ?? []).map((it) => it.$ref?.split("/").pop() ?? "");
const games = branchesOf(schemas.AnyState).map((state) => state.replace(/State$/, ""));

for (const [name, schema] of Object.entries(schemas)) {
  const branches = branchesOf(schema);
  if (branches.length <= MOST_BRANCHES) continue;
  const tags = Object.keys(schema.discriminator?.mapping ?? {});
  schemas[name] = tags.length
    ? {
        type: "object",
        description:
          "Its fields depend on its `type`. See the links at the top, or `GET /v1/rulesets/{ruleset}` for examples.",
        required: ["type"],
        properties: { type: { enum: tags } },
        ...(name.endsWith("Command") && { examples: [EXAMPLE] }),
      }
    : { type: "object", description: `One of these, which the links at the top lead to: ${branches.join(", ")}.` };
}

function usedBy(roots: unknown, found: Record<string, Schema> = {}) {
  for (const [, name = ""] of JSON.stringify(roots).matchAll(/"#\/components\/schemas\/(\w+)"/g)) {
    if (!(name in found)) usedBy((found[name] = schemas[name] ?? {}), found);
  }
  return found;
}

const page = new URLSearchParams(location.search).get("schemas");
const pageOf = (name: string) => games.find((game) => name.startsWith(game)) ?? "Shared";
const listed = Object.keys(schemas).filter((name) => pageOf(name) === page);
if (listed.length) Object.assign(spec, { paths: {}, tags: [] });
spec.components.schemas = usedBy([spec.paths, listed.map((name) => `#/components/schemas/${name}`)]);
// Otherwise each route would draw the same large schema nine times over.
for (const [name, { description }] of Object.entries(spec.components.responses)) {
  spec.components.responses[name] = { description: `A [Problem](docs?schemas=Shared): ${description}` };
}
const links = ["Shared", ...games].map((name) => `[${name}](docs?schemas=${name})`);
spec.info.description += `\n\n[Routes](docs). Commands, events and states: ${links.join(", ")}.`;

// People paste their whole link where the key is asked for.
function requestInterceptor(request: { headers: Record<string, string> }) {
  const key = /[#&]key=([^&]+)/.exec(request.headers.Authorization ?? "")?.[1];
  if (key) request.headers.Authorization = `Bearer ${decodeURIComponent(key)}`;
  return request;
}

// To open one route, Swagger UI parses the whole document again, which takes seconds. It gets that route alone.
function oneRouteAtATime({ fn: { resolveSubtree: resolve } }: { fn: { resolveSubtree: Resolver } }) {
  const resolveSubtree: Resolver = (whole, path, options) => {
    const [section, route = ""] = path;
    if (section !== "paths") return resolve(whole, path, options);
    const paths = { [route]: whole.paths[route] ?? {} };
    return resolve({ ...whole, paths, components: { ...whole.components, schemas: usedBy(paths) } }, path, options);
  };
  return { fn: { resolveSubtree } };
}

// No validator badge, which would call another host.
SwaggerUIBundle({
  spec,
  requestInterceptor,
  plugins: [oneRouteAtATime],
  dom_id: "#docs",
  validatorUrl: null,
  defaultModelsExpandDepth: listed.length ? 1 : 0,
});
