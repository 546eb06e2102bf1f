// No validator badge, which would call another host. No model list, which has hundreds of entries.
SwaggerUIBundle({ url: "openapi.json", dom_id: "#docs", validatorUrl: null, defaultModelsExpandDepth: -1 });
