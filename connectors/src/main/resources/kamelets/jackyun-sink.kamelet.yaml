apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: jackyun-sink
  labels:
    camel.apache.org/kamelet.type: sink
spec:
  definition:
    title: Jackyun sink
    description: Sends the records in the body to a method.
    type: object
    required: [connection, method]
    properties:
      connection:
        description: A connection of bactrian.yaml.
        type: string
        example: jackyun
      method:
        description: The method that writes.
        type: string
        example: erp.goods.skuimportbatch
  template:
    from:
      uri: kamelet:source
      steps:
        - to:
            uri: jackyun:{{method}}
            parameters: { connection: "{{connection}}", operation: save }
