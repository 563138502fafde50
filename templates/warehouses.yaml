parameters:
  org:                               # the number of the Kingdee organisation
  jackyun: jackyun                   # the connections
  kingdee: kingdee
description: Jackyun warehouses to Kingdee
schedule: every 10m
source:
  connection: ${with.jackyun}
  method: erp.warehouse.get
  params:
    gmtModifiedStart: ${window.start}
    gmtModifiedEnd: ${window.end}
    includeDeleteAndBlockup: 1       # so that a warehouse that is disabled later is reported
steps:
  - filter: ${isBlockup == 0 && isDelete == 0}
  - map:
      FCreateOrgId.FNumber: ${with.org} # a dotted name nests
      FUseOrgId.FNumber: ${with.org}
      FNumber: ${warehouseCode}
      FName: ${warehouseName}
      FStockProperty: "1"
      FAllowMinusQty: true
target:
  connection: ${with.kingdee}
  form: BD_STOCK
  key: FNumber
  audit: true                        # submit and audit
