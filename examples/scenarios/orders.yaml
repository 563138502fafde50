description: Jackyun orders to Kingdee sales orders
schedule: every 10m
after: [goods, shops]
source:
  connection: jackyun
  method: oms.trade.fullinfoget
  params:
    fields: >-
      tradeNo, onlineTradeNo, tradeStatus, tradeType, shopcode, consignTime,
      goodsDetail.goodsNo, goodsDetail.sellCount, goodsDetail.shareFavourableAfterFee
    startModified: ${window.start}
    endModified: ${window.end}
window:
  from: 2026-01-01
steps:
  - filter: ${(tradeType ?? 1) !~ [8, 12, 13, 16]} # no return, refund, rebate or billing difference
  - filter: ${(tradeType ?? 1) !~ []}              # list your own types of return here, from 91 to 100
  - filter: ${tradeStatus =~ [6000, 9090]}          # shipped or complete; one that is cancelled later is reported
  - each:
      in: goodsDetail
      steps:
        - lookup:                                   # an order waits as a dead letter until its material is there
            connection: kingdee
            form: BD_MATERIAL
            match:
              FNumber: ${goodsNo}
              FUseOrgId.FNumber: I0111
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
      FSaleOrgId.FNumber: I0111
      FBillNo: ${tradeNo}
      FDate: ${date(consignTime, 'yyyy-MM-dd')}
      FCustId.FNumber: ${shopcode}
      # FSalerId.FNumber: XSY001                    # the salesperson, if Kingdee asks for one
      FSaleOrderFinance:
        FSettleCurrId.FNumber: PRE001
        FExchangeRate: 1
      FSaleOrderEntry: ${goodsDetail}
target:
  connection: kingdee
  form: SAL_SaleOrder
  key: FBillNo
  audit: true                                       # a change after that is a dead letter, without overwrite: [audited]
