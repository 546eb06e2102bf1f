// Swagger UI resolves every branch of a union before it draws, and hangs on the hundreds of commands and events.
// It also reads every schema each time a route is opened. So each such union only names its branches, and the
// branches are on pages of their own: /docs?schemas=Neon.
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
  paths: object;
  components: { schemas: Record<string, Schema>; responses?: object };
}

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
spec.components.schemas = usedBy([
  spec.paths,
  spec.components.responses,
  listed.map((name) => `#/components/schemas/${name}`),
]);
const links = ["Shared", ...games].map((name) => `[${name}](docs?schemas=${name})`);
spec.info.description += `\n\n[Routes](docs). Commands, events and states: ${links.join(", ")}.`;

// People paste their whole link where the key is asked for.
function requestInterceptor(request: { headers: Record<string, string> }) {
  const key = /[#&]key=([^&]+)/.exec(request.headers.Authorization ?? "")?.[1];
  if (key) request.headers.Authorization = `Bearer ${decodeURIComponent(key)}`;
  return request;
}

// No validator badge, which would call another host.
SwaggerUIBundle({
  spec,
  requestInterceptor,
  dom_id: "#docs",
  validatorUrl: null,
  defaultModelsExpandDepth: listed.length ? 1 : 0,
});
