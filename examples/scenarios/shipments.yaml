description: A day's shipments, summed by shop and warehouse, to Kingdee sales deliveries
schedule: "0 2 * * *"
after: [warehouses, goods, shops]
source:
  connection: jackyun
  method: oms.trade.fullinfoget
  key: tradeNo                       # so that an order is found by its number
  params:
    fields: >-
      tradeNo, onlineTradeNo, tradeStatus, tradeType, shopcode, warehouseCode, consignTime,
      goodsDetail.goodsNo, goodsDetail.sellCount, goodsDetail.shareFavourableAfterFee
    startConsignTime: ${window.start}
    endConsignTime: ${window.end}
window:
  from: 2026-01-01
  align: day                         # only days that are over, so that no bill is sent in part
steps:
  - filter: ${(tradeType ?? 1) !~ [8, 12, 13, 16]} # no return, refund, rebate or billing difference
  - filter: ${(tradeType ?? 1) !~ []}              # list your own types of return here, from 91 to 100
  - filter: ${tradeStatus =~ [6000, 9090]}
  - split: goodsDetail
  - map:
      day: ${date(parent.consignTime, 'yyyy-MM-dd')}
      shop: ${parent.shopcode}
      warehouse: ${parent.warehouseCode}
      goods: ${goodsNo}
      free: ${shareFavourableAfterFee == 0} # gifts get a line of their own
      qty: ${sellCount}
      amount: ${shareFavourableAfterFee}
  - group: { by: [day, shop, warehouse, goods, free], sum: [qty, amount] }
  - group: { by: [day, shop, warehouse], into: lines, max: 500 }
  - each:
      in: lines
      steps:
        - map:
            FMaterialID.FNumber: ${goods}
            FStockID.FNumber: ${warehouse}
            FRealQty: ${qty}
            FIsFree: ${free}
            FAllAmount: ${amount}
  - map:
      FBillTypeID.FNumber: XSCKD01_SYS
      FStockOrgId.FNumber: I0111
      FSaleOrgId.FNumber: I0111
      FBillNo: CK${date(day, 'yyMMdd')}-${shop}-${warehouse}-${part}
      FDate: ${day}
      FCustomerID.FNumber: ${shop}
      SubHeadEntity.FExchangeRate: 1
      FEntity: ${lines}
target:
  connection: kingdee
  form: SAL_OUTSTOCK
  key: FBillNo
  audit: true
  options: { InterationFlags: STK_InvCheckResult } # accept negative stock, where the warehouse allows it
