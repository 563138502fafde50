description: Jackyun orders to Kingdee sales deliveries, each linked to its sales order
schedule: every 10m
after: [warehouses, goods, shops, orders]
source:
  connection: jackyun
  method: oms.trade.fullinfoget
  key: tradeNo                       # so that an order is found by its number
  params:
    fields: >-
      tradeNo, onlineTradeNo, tradeStatus, tradeType, shopcode, warehouseCode, consignTime,
      goodsDetail.goodsNo, goodsDetail.sellCount, goodsDetail.shareFavourableAfterFee
    startModified: ${window.start}
    endModified: ${window.end}
window:
  from: 2026-01-01
steps:
  - filter: ${(tradeType ?? 1) !~ [8, 12, 13, 16]} # no return, refund, rebate or billing difference
  - filter: ${(tradeType ?? 1) !~ []}              # list your own types of return here, from 91 to 100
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
      FStockOrgId.FNumber: I0111
      FSaleOrgId.FNumber: I0111
      FBillNo: CK${tradeNo}
      FDate: ${date(consignTime, 'yyyy-MM-dd')}
      FCustomerID.FNumber: ${shopcode}
      FNote: ${onlineTradeNo ?? null}              # the shop's number, by which a return finds this bill
      SubHeadEntity.FExchangeRate: 1
      FEntity: ${goodsDetail}
target:
  connection: kingdee
  form: SAL_OUTSTOCK
  key: FBillNo
  audit: true
  options: { InterationFlags: STK_InvCheckResult } # accept negative stock, where the warehouse allows it
  link:
    form: SAL_SaleOrder
    bill: ${tradeNo}
    match: [FMaterialID.FNumber]
