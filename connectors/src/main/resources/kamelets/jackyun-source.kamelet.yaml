apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: jackyun-source
  labels:
    camel.apache.org/kamelet.type: source
spec:
  definition:
    title: Jackyun source
    description: Reads a method again and again, and gives each row as a map.
    type: object
    required: [connection, method]
    properties:
      connection:
        description: A connection of bactrian.yaml.
        type: string
        example: jackyun
      method:
        description: The method that reads.
        type: string
        example: erp.warehouse.get
      params:
        description: The method's parameters, in JSON.
        type: string
        default: "{ }"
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
            simple: ${header.BactrianFirstPage} != null || ${header.CamelJackyunPageIndex} != null
            steps:
              - removeHeader: BactrianFirstPage
              - setBody: { constant: "{{params}}" }
              - to:
                  uri: jackyun:{{method}}
                  parameters: { connection: "{{connection}}" }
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
