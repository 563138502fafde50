package io.bactrian.connectors.rest;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.transforms.data.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorReplyDetectorTest {
    private static final RestRequest CALL = new RestRequest(
            "PUT",
            "/customers/7001",
            List.of(),
            Map.of(),
            new RestRequest.JsonBody(Json.read(
                    "{\"code\":\"500\",\"shopCode\":\"1001\",\"qty\":404,\"status\":\"failed\",\"error\":\"E1\"}")));

    private static Object json(String text) {
        return Json.read(text.replace('\'', '"'));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'code':40001,'message':'no such customer'}",
                "{'code':'503'}",
                "{'code':404}",
                "{'code':-1}",
                "{'code':1}",
                "{'code':'INVALID_PARAM'}",
                "{'code':500,'msg':'保存失败'}",
                "{'error':'denied'}",
                "{'code':0,'msg':'操作失败'}",
                "{'code':200,'msg':'操作失败，客户不存在'}",
                "{'Ack':'Failure'}",
                "{'d':{'RETURN':[{'TYPE':'S','MESSAGE':'a'},{'TYPE':'E','MESSAGE':'Plant 7 is locked'}]}}",
                "{'data':{'customerCreate':{'userErrors':[{'message':'x'}]}}}",
                "{'status':0,'info':'INVALID_USER_KEY'}",
                "{'error':{'code':7}}",
                "{'errors':[{'message':'x'}]}",
                "{'success':false}",
                "{'ok':'false'}",
                "{'errcode':88}",
                "{'error_code':'E7'}",
                "{'status':'error'}",
                "{'success':true,'code':502}",
                "{'msg':'库存不足，保存失败'}",
                "{'error_response':{'code':15}}",
                "{'response':{'flag':'failure'}}",
                "{'Result':{'ResponseStatus':{'IsSuccess':false}}}",
                "[{'success':true},{'success':false}]",
                "{'code':0,'data':{'failCount':2}}"
            })
    void aRefusalIsSeen(String reply) {
        assertThat(ErrorReplyDetector.refusesWrite(json(reply), CALL)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "[]",
                "{'code':0}",
                "{'code':'0000'}",
                "{'code':0,'msg':'成功5条，失败0条'}",
                "{'code':200,'msg':'done'}",
                "{'code':'OK'}",
                "{'d':{'RETURN':[{'TYPE':'W','MESSAGE':'Date is in the past'}]}}",
                "{'id':7,'type':'A'}",
                "{'code':'success'}",
                "{'code':1,'msg':'操作成功'}",
                "{'code':20000,'success':true}",
                "{'code':'500'}",
                "{'code':500,'message':'Saved it'}",
                "{'code':'1001'}",
                "{'code':7001}",
                "{'id':7,'code':'C-0007'}",
                "{'code':0,'data':{'code':'40001'}}",
                "{'status':'failed','error':'E1'}",
                "{'status':'pending'}",
                "{'status':1}",
                "{'result':412}",
                "{'error':null,'errors':[]}",
                "{'error':{'code':0,'message':''}}",
                "{'errcode':0,'errmsg':'ok'}",
                "{'success':3,'failed':0}"
            })
    void aSuccessOrAnEchoRaisesNoAlarm(String reply) {
        assertThat(ErrorReplyDetector.refusesWrite(json(reply), CALL)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "→", quoteCharacter = '`', textBlock = """
            {'code':40001,'message':'no'}                         → true
            {'error':'denied'}                                    → true
            {'code':404,'name':'Beijing'}                         → false
            {'id':3,'status':'rejected','message':'card refused'} → false
            """)
    void aRecordMayHaveACodeOrAStatusOfItsOwn(String reply, boolean isError) {
        assertThat(ErrorReplyDetector.inRecordOrError((Map<?, ?>) json(reply), CALL)
                        .isEmpty())
                .isEqualTo(!isError);
    }
}
