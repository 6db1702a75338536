openapi: 3.1.0
info: { title: Lanternpost API, version: "3" }
servers: [{ url: "https://api.lanternpost.example/v3" }]
security: [{ key: [] }]
components:
  securitySchemes:
    key: { type: apiKey, in: header, name: X-Lantern-Key }
paths:
  /mailings:
    get: { summary: List postcards }
    post:
      summary: Send a postcard
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [recipient]
              properties: { recipient: { type: string } }
  /mailings/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
    get: { summary: Look up one postcard }
    delete: { summary: Cancel a postcard }
  /artwork:
    get: { summary: List card designs }
  /wallet:
    get: { summary: Check the postage balance }
