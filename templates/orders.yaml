parameters:
  org:                               # the number of the Kingdee organisation
  from:                              # the first day
  seller?:                           # the number of the salesperson, if Kingdee asks for one
  notSales: []                       # your own values of tradeType that are left out too
  jackyun: jackyun                   # the connections
  kingdee: kingdee
description: Jackyun orders to Kingdee sales orders
schedule: every 10m
source:
  connection: ${with.jackyun}
  method: oms.trade.fullinfoget
  params:
    fields: >-
      tradeNo, onlineTradeNo, tradeStatus, tradeType, shopcode, consignTime,
      goodsDetail.goodsNo, goodsDetail.sellCount, goodsDetail.shareFavourableAfterFee
    startModified: ${window.start}
    endModified: ${window.end}
window:
  from: ${with.from}
steps:
  - filter: ${(tradeType ?? 1) !~ [8, 12, 13, 16]} # no return, refund, rebate or billing difference
  - filter: ${(tradeType ?? 1) !~ with.notSales}
  - filter: ${tradeStatus =~ [6000, 9090]}          # shipped or complete; one that is cancelled later is reported
  - each:
      in: goodsDetail
      steps:
        - lookup:                                   # an order waits as a dead letter until its material is there
            connection: ${with.kingdee}
            form: BD_MATERIAL
            match:
              FNumber: ${goodsNo}
              FUseOrgId.FNumber: ${with.org}
            fields: [FBaseUnitId.FNumber]
            as: material
        - map:
            FMaterialId.FNumber: ${goodsNo}
            FUnitID.FNumber: ${material.FBaseUnitId.FNumber}
            FQty: ${sellCount}
            FIsFree: ${shareFavourableAfterFee == 0} # a gift
            FTaxPrice: ${round(shareFavourableAfterFee / sellCount, 6)}
            FAllAmount: ${shareFavourableAfterFee}  # after the line's share of discounts
  - map:
      FBillTypeID.FNumber: XSDD01_SYS
      FSaleOrgId.FNumber: ${with.org}
      FBillNo: ${tradeNo}
      FDate: ${date(consignTime, 'yyyy-MM-dd')}
      FCustId.FNumber: ${shopcode}
      FSalerId.FNumber: ${with.seller}
      FSaleOrderFinance:
        FSettleCurrId.FNumber: PRE001
        FExchangeRate: 1
      FSaleOrderEntry: ${goodsDetail}
target:
  connection: ${with.kingdee}
  form: SAL_SaleOrder
  key: FBillNo
  audit: true                                       # a change after that is a dead letter, without overwrite: [audited]
