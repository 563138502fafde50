package io.bactrian.sandbox.kingdee;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.sandbox.Fault;
import io.bactrian.sandbox.wire.Json;
import io.bactrian.sandbox.wire.LoopbackServer;
import io.bactrian.sandbox.wire.ReceivedRequest;
import io.bactrian.sandbox.wire.Reply;
import io.bactrian.sandbox.wire.Simulator;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Kingdee Cloud Galaxy's WebAPI on loopback, with the {@link Forms} of a tenant that has the organisations 100, I0111 and
 * I0112. Any method may be called while it serves.
 */
public final class KingdeeSimulator extends Simulator<Operation> {
    public static final String ACCT_ID = "6f00aa11bb22cc";
    public static final String USER = "api_user";
    public static final String PASSWORD = "Example-Password-Not-Real";
    public static final String APP_ID = "900001_AiJ1qyBkx3ne8t0Yyx9WUZQg85pyN/Iq";
    public static final String APP_SECRET = "0123456789abcdef0123456789abcdef";

    private final Database database = new Database();
    private final RecordFaultPlan obstacles = new RecordFaultPlan();
    private final BillLinks links = new BillLinks(database);
    private final StockRules stock = new StockRules(database);
    private final Sessions sessions = new Sessions(InstantSource.system());
    private final OperationDispatcher api = new OperationDispatcher(
            sessions,
            new Authentication(sessions, this::now),
            new SaveOperations(database, obstacles, links, stock),
            new LifecycleOperations(database, obstacles, links, stock),
            new BillQuery(database),
            new FormMetadataQuery());
    private volatile Duration clockOffset = Duration.ZERO;
    private UnaryOperator<String> wording = UnaryOperator.identity();

    private KingdeeSimulator() {}

    public static KingdeeSimulator start() {
        KingdeeSimulator simulator = new KingdeeSimulator();
        simulator.server.start(LoopbackServer.only("POST", simulator::handle), simulator::now);
        return simulator;
    }

    /** An error of the whole request, which is not processed. On ExecuteBillQuery it comes wrapped as a row. */
    public static Fault refusal(int msgCode, String message) {
        return new Fault.Body(
                ResponseStatus.refused(new Refusal(msgCode, message)).toString());
    }

    public String url() {
        return server.origin() + Operation.BASE_PATH;
    }

    /** The form's records, by id. */
    public synchronized List<StoredRecord> records(String form) {
        return database.rows(form(form)).map(Row::stored).toList();
    }

    /** A bill's lines in order: the line's id and each field by its key, a reference as its number. Of bills that share a number, the oldest counts. */
    public synchronized List<Map<String, String>> lines(String form, String number) {
        return numbered(form, number).get(0).lines().stream()
                .map(line -> Map.copyOf(line.with(form(form).entry().primaryKey(), Long.toString(line.id()))
                        .values()))
                .toList();
    }

    /** Adds base data that the organisation made for itself. It is not validated, so it may be a duplicate. */
    public synchronized StoredRecord seed(String form, String useOrg, String number, String name, String status) {
        if (FixedReferenceData.ORGANISATIONS.find(useOrg).isEmpty()) {
            throw new IllegalArgumentException("No organisation has the number " + useOrg);
        }
        if (form(form).field(Field.USE_ORGANISATION).isEmpty()) {
            throw new IllegalArgumentException(form + " is not base data of an organisation");
        }
        Row row = form(form)
                .blank()
                .with(Field.CREATE_ORGANISATION, useOrg)
                .with(Field.USE_ORGANISATION, useOrg)
                .with(Field.NUMBER, number)
                .with(Field.NAME, name)
                .with(Field.STATUS, status);
        return database.write(form(form), row).stored();
    }

    /** Sets any field, the statuses too, without validation, and marks the record as modified now. */
    public synchronized void editByHand(String form, long id, String field, String value) {
        Form found = form(form);
        Row row = database.find(found, id).orElseThrow(() -> new IllegalArgumentException(form + " has no id " + id));
        Field edited =
                found.field(field).orElseThrow(() -> new IllegalArgumentException(form + " has no field " + field));
        database.write(found, row.with(edited.key(), value));
    }

    /** Sets a field of the line at this index, from 0, without validation, and marks the bill as modified now. */
    public synchronized void editLineByHand(String form, String number, int index, String field, String value) {
        Row bill = numbered(form, number).get(0);
        FormSection entry = form(form).entry();
        Field edited = entry.field(field)
                .orElseThrow(() -> new IllegalArgumentException(form + " has no line field " + field));
        List<Row> lines = new ArrayList<>(bill.lines());
        lines.set(index, lines.get(index).with(edited.key(), value));
        database.write(form(form), bill.withLines(lines));
    }

    /** Removes every record with this number, whatever its status or organisation. */
    public synchronized void deleteByHand(String form, String number) {
        numbered(form, number).forEach(row -> database.delete(form(form), row.id()));
    }

    /** For each line of a bill, what later bills have not taken, in base units. */
    public synchronized List<String> openQuantities(String form, String number) {
        return links.open(form(form), numbered(form, number).get(0)).stream()
                .map(left -> left.stripTrailingZeros().toPlainString())
                .toList();
    }

    /** Saves a bill as a clerk would, from a Model in JSON, and gives it this status. */
    public synchronized void enterByHand(String form, String model, String status) {
        Row bill = new ModelBinder(
                        database,
                        form(form),
                        new CaseInsensitiveJsonObject(Json.object().put("IsVerifyBaseDataField", true)))
                .bind(form(form).blank(), new CaseInsensitiveJsonObject(Json.parse(model)));
        database.write(
                form(form), BillLinks.withBaseQuantities(form(form), bill).with(Field.STATUS, status));
    }

    /** Gives the tenant a conversion rule of its own in place of a standard one. */
    public synchronized void renameRule(String standard, String own) {
        links.renameRule(standard, own);
    }

    /** Closes an organisation's stock periods up to this day, and opens those after it. */
    public synchronized void closeStockThrough(String organisation, LocalDate day) {
        stock.closeThrough(organisation, day);
    }

    /** Lets a bill of a closed period be saved and submitted. */
    public synchronized void checkPeriodsOnlyAtAudit() {
        stock.checkPeriodsOnlyAtAudit();
    }

    /** Has each warehouse hold only what audited bills have put in it. */
    public synchronized void keepStock() {
        stock.keepStock();
    }

    /** The operations called, in order of arrival, logins and faulted calls too. */
    public synchronized List<String> calls() {
        return faults.served().stream().map(Operation::canonicalName).toList();
    }

    /** Lets the next {@code skip} calls of the operation pass, then faults {@code times} of them. */
    public void on(String operation, int skip, int times, Fault fault) {
        Operation target = Operation.named(operation);
        Fault shaped = fault instanceof Fault.Body body && ResponseStatus.isRefusal(body.text())
                ? new Fault.Body(OperationDispatcher.shapedFor(target, Json.parse(body.text()))
                        .toString())
                : fault;
        faults.add(target, skip, times, shaped);
    }

    /** Undoes {@link #on}, {@link #lock} and {@link #throwOn}. A rejection lasts until {@link #allow}. */
    @Override
    public synchronized void clearFaults() {
        super.clearFaults();
        obstacles.clearAllButRejections();
    }

    public synchronized void expireSessions() {
        sessions.expireAll();
    }

    /** Has the operation find this record in use by someone else. Real servers say so with MsgCode 0 or 13. */
    public synchronized void lock(String operation, String number, int times, int msgCode) {
        obstacles.lock(Operation.named(operation), number, times, msgCode);
    }

    /** Has the operation fail this record alone, with MsgCode 11. */
    public synchronized void reject(String operation, String number, String message) {
        obstacles.reject(Operation.named(operation), number, message);
    }

    /** Undoes {@link #reject} and {@link #throwOn} for this record. */
    public synchronized void allow(String number) {
        obstacles.allow(number);
    }

    /** Has any Save or BatchSave that holds this record fail as a whole, with MsgCode 4, and save nothing. */
    public synchronized void throwOn(String number) {
        obstacles.throwOn(number);
    }

    /** Drops the check that a number is unique in its organisation, or a bill number in its form, as a race on a real server can. */
    public synchronized void acceptDuplicateNumbers() {
        api.saving().acceptDuplicateNumbers();
    }

    /** Fails a save of a record in status B or C, in these words. By default it succeeds and the status stays. */
    public synchronized void refuseEditsOnceSubmitted(String message) {
        api.saving().refuseEditsOnceSubmitted(message);
    }

    /** Leaves a new order's FSalerId, which is required, to the caller. */
    public synchronized void fillNoSalesperson() {
        api.saving().fillNoSalesperson();
    }

    /** Answers QueryBusinessInfo as a version that lacks it may. The text after the prefix is invented. */
    public void withoutBusinessInfo() {
        on("QueryBusinessInfo", 0, Integer.MAX_VALUE, new Fault.Body("response_error:未找到方法 QueryBusinessInfo"));
    }

    /** Leaves a field out of QueryBusinessInfo. Saves and queries still know it. */
    public synchronized void unlist(String field) {
        api.businessInfo().unlist(field);
    }

    /** Has queries refuse a field that is listed and can be saved. */
    public synchronized void hideFromQueries(String field) {
        database.hideFromQueries(field);
    }

    /** Has each login end the user's other sessions. */
    public synchronized void allowOnlyOneSession() {
        sessions.allowOnlyOne();
    }

    /** Says that a session is lost as some servers do: as an exception's text, with no MsgCode. */
    public synchronized void loseSessionsAsText() {
        wording = body -> body.contains("会话信息已丢失") ? "response_error:{\"Message\":\"{ctx == null}\"}" : body;
    }

    /** Words locks and unknown fields in English, as invented here. */
    public synchronized void answerInEnglish() {
        wording = body -> body.replace("正由其他用户修改，与当前操作冲突，请稍候再使用。", " is in use.")
                .replaceAll("元数据中标识为([\\w.]+)的字段不存在", "There is no field $1.");
    }

    /** Has a workflow take a submitted record straight to status C. */
    public synchronized void auditOnSubmit() {
        api.lifecycle().auditOnSubmit();
    }

    /** Sets the most rows that one query returns, whatever its Limit. The default is 2000. */
    public synchronized void limitCap(int rows) {
        api.query().limitCap(rows);
    }

    /** Has LoginBySign want SHA-1 in place of SHA-256, as old builds do. */
    public synchronized void sha1Signing() {
        api.authentication().sha1Signing();
    }

    /** Refuses a signed timestamp further than this from now. By default any passes. */
    public synchronized void maxClockSkew(Duration skew) {
        api.authentication().maxClockSkew(skew);
    }

    /** Sets the clock that signed times are judged by, and the Date header, this far ahead of the host's. */
    public void clockOffset(Duration offset) {
        clockOffset = offset;
    }

    private Instant now() {
        return Instant.now().plus(clockOffset);
    }

    private Optional<Reply> handle(ReceivedRequest call) throws InterruptedException {
        Optional<Operation> operation = Operation.at(call.path());
        if (operation.isEmpty()) {
            return Optional.of(Reply.text(404, "Not Found"));
        }
        return faults.serve(operation.get(), () -> process(operation.get(), call));
    }

    private synchronized Reply process(Operation operation, ReceivedRequest call) {
        Reply reply = api.serve(operation, call);
        return new Reply(reply.status(), reply.headers(), wording.apply(new String(reply.bytes(), UTF_8)));
    }

    private List<Row> numbered(String form, String number) {
        List<Row> rows = database.numbered(form(form), number).toList();
        if (rows.isEmpty()) {
            throw new IllegalArgumentException(form + " has no number " + number);
        }
        return rows;
    }

    private static Form form(String id) {
        return Forms.find(id).orElseThrow(() -> new IllegalArgumentException("No form is called " + id));
    }
}
