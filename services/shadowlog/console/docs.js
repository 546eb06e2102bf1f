// Swagger UI resolves every branch of a union before it draws, and hangs on the hundreds of commands and events.
// So here each such union only names its branches, which can be looked up under Schemas.
const MOST_BRANCHES = 2;
const EXAMPLE = { type: "roll", dice: "2d6+1" };

const spec = await (await fetch("openapi.json")).json();
for (const [name, schema] of Object.entries(spec.components.schemas)) {
  const branches = (schema.oneOf ?? schema.anyOf ?? []).map((branch) => branch.$ref.split("/").pop());
  if (branches.length <= MOST_BRANCHES) continue;
  const tags = Object.keys(schema.discriminator?.mapping ?? {});
  spec.components.schemas[name] = tags.length
    ? {
        type: "object",
        description: "Its fields depend on its `type`. See Schemas below, or `GET /v1/rulesets/{ruleset}` for examples.",
        required: ["type"],
        properties: { type: { enum: tags } },
        ...(name.endsWith("Command") && { examples: [EXAMPLE] }),
      }
    : { type: "object", description: `One of these, under Schemas below: ${branches.join(", ")}.` };
}

// No validator badge, which would call another host.
SwaggerUIBundle({ spec, dom_id: "#docs", validatorUrl: null, defaultModelsExpandDepth: 0 });
