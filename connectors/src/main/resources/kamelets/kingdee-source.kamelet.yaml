apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: kingdee-source
  labels:
    camel.apache.org/kamelet.type: source
spec:
  definition:
    title: Kingdee source
    description: Reads a form again and again, and gives each row as a map.
    type: object
    required: [connection, form, fields]
    properties:
      connection:
        description: A connection of bactrian.yaml.
        type: string
        example: kingdee
      form:
        description: The form's id.
        type: string
        example: BD_STOCK
      fields:
        description: The fields, separated by commas.
        type: string
        example: FNumber,FName
      filter:
        description: A FilterString.
        type: string
        default: 1=1
      period:
        description: Milliseconds between two reads.
        type: integer
        default: 600000
  template:
    from:
      uri: timer:{{routeId}}
      parameters: { period: "{{period}}" }
      steps:
        - setHeader: { name: BactrianFirstPage, constant: "true" }
        - loop:
            doWhile: true
            simple: ${header.BactrianFirstPage} != null || ${header.CamelKingdeeCursor} != null
            steps:
              - removeHeader: BactrianFirstPage
              - to:
                  uri: kingdee:{{form}}
                  parameters: { connection: "{{connection}}", operation: query, fields: "{{fields}}", filter: "RAW({{filter}})" }
              # A row that fails must not end the read.
              - doTry:
                  steps:
                    - split:
                        simple: ${body}
                        steps:
                          - to: kamelet:sink
                  doCatch:
                    - exception: [java.lang.Exception]
                      steps:
                        - log: { loggingLevel: ERROR, message: "${exception.message}" }
