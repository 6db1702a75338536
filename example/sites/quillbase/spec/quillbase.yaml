openapi: 3.0.3
info: { title: Quillbase, version: "2" }
servers: [{ url: "https://rest.quillbase.example/r2" }]
security: [{ token: [] }]
components:
  securitySchemes:
    token: { type: apiKey, in: header, name: Quill-Token }
  schemas:
    Error:
      type: object
      properties:
        detail: { type: string, description: The error message. }
paths:
  /folios:
    get:
      summary: List notebooks
      parameters:
        - { name: offset, in: query, description: Number of items to skip., schema: { type: integer } }
        - { name: take, in: query, description: Number of items per page., schema: { type: integer, default: 15, maximum: 75 } }
      responses:
        "200": { description: OK }
        "429":
          description: Rate limit exceeded
          content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
    post:
      summary: Start a notebook
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [label], properties: { label: { type: string } } }
      responses: { "201": { description: Created } }
  /folios/{id}/leaves:
    get:
      summary: List the notes in a notebook
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      responses: { "200": { description: OK } }
  /leaves/{id}:
    delete:
      summary: Discard a note
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      responses: { "204": { description: Discarded } }
  /scribes:
    get:
      summary: List team members
      responses: { "200": { description: OK } }
