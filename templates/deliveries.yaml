parameters:
  org:                               # the number of the Kingdee organisation
  from:                              # the first day
  notSales: []                       # your own values of tradeType that are left out too
  jackyun: jackyun                   # the connections
  kingdee: kingdee
description: Jackyun orders to Kingdee sales deliveries, each linked to its sales order
schedule: every 10m
source:
  connection: ${with.jackyun}
  method: oms.trade.fullinfoget
  key: tradeNo                       # so that an order is found by its number
  params:
    fields: >-
      tradeNo, onlineTradeNo, tradeStatus, tradeType, shopcode, warehouseCode, consignTime,
      goodsDetail.goodsNo, goodsDetail.sellCount, goodsDetail.shareFavourableAfterFee
    startModified: ${window.start}
    endModified: ${window.end}
window:
  from: ${with.from}
steps:
  - filter: ${(tradeType ?? 1) !~ [8, 12, 13, 16]} # no return, refund, rebate or billing difference
  - filter: ${(tradeType ?? 1) !~ with.notSales}
  - filter: ${tradeStatus =~ [6000, 9090]}
  - each:
      in: goodsDetail
      steps:
        - map:
            FMaterialID.FNumber: ${goodsNo}
            FStockID.FNumber: ${parent.warehouseCode}
            FRealQty: ${sellCount}
            FIsFree: ${shareFavourableAfterFee == 0}
            FAllAmount: ${shareFavourableAfterFee}
  - map:
      FBillTypeID.FNumber: XSCKD01_SYS
      FStockOrgId.FNumber: ${with.org}
      FSaleOrgId.FNumber: ${with.org}
      FBillNo: CK${tradeNo}
      FDate: ${date(consignTime, 'yyyy-MM-dd')}
      FCustomerID.FNumber: ${shopcode}
      FNote: ${onlineTradeNo ?? null}              # the shop's number, by which a return finds this bill
      SubHeadEntity.FExchangeRate: 1
      FEntity: ${goodsDetail}
target:
  connection: ${with.kingdee}
  form: SAL_OUTSTOCK
  key: FBillNo
  audit: true
  options: { InterationFlags: STK_InvCheckResult } # accept negative stock, where the warehouse allows it
  link:
    form: SAL_SaleOrder
    bill: ${tradeNo}
    match: [FMaterialID.FNumber]
