const page = SwaggerUIBundle({
  url: new URL("openapi.json", location.href).href,
  dom_id: "#reference",
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null,
  // With cookies, trying `POST /sessions` would sign the reader out of their own games.
  requestInterceptor: (request) =>
    request.loadSpec ? request : Object.assign(request, { credentials: "omit" }),
  responseInterceptor(response) {
    if (response.url.endsWith("/api/v1/sessions") && response.ok) {
      page.preauthorizeApiKey("token", response.body.token);
    }
    return response;
  },
});
