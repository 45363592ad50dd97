const page = SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#reference",
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null,
  // With cookies, trying `POST /sessions` would sign the reader out of their own games.
  requestInterceptor: (request) => Object.assign(request, { credentials: "omit" }),
  responseInterceptor(response) {
    if (response.url.endsWith("/api/v1/sessions") && response.ok) {
      page.preauthorizeApiKey("token", response.body.token);
    }
    return response;
  },
});
