apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: kingdee-sink
  labels:
    camel.apache.org/kamelet.type: sink
spec:
  definition:
    title: Kingdee sink
    description: Creates or updates the records in the body, by their key.
    type: object
    required: [connection, form]
    properties:
      connection:
        description: A connection of bactrian.yaml.
        type: string
        example: kingdee
      form:
        description: The form's id.
        type: string
        example: BD_STOCK
      key:
        description: The fields by which a record is looked up.
        type: string
        default: FNumber
      audit:
        description: Whether to submit and audit what is saved.
        type: boolean
        default: false
  template:
    from:
      uri: kamelet:source
      steps:
        - to:
            uri: kingdee:{{form}}
            parameters: { connection: "{{connection}}", key: "{{key}}", audit: "{{audit}}" }
