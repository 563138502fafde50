package io.bactrian.ledger;

import io.bactrian.transforms.message.Message;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What must outlive a crash. Anyone may read it; a scenario is changed only through its {@link LockedScenario}. */
public final class Ledger implements AutoCloseable {
    /** Long enough to outlast a status command's glance at the lock. */
    private static final Duration WRITER_PATIENCE = Duration.ofMillis(500);

    private final LedgerStore store;
    private final LedgerDatabase database;

    private Ledger(LedgerStore store) {
        this.store = store;
        this.database = new LedgerDatabase(store);
    }

    /** Opens the embedded ledger in a folder, making both if need be. */
    public static Ledger open(Path folder) {
        return open(new SqliteLedgerStore(folder));
    }

    public static Ledger open(LedgerStore store) {
        Ledger ledger = new Ledger(store);
        try {
            store.prepare(ledger.database);
            return ledger;
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    LedgerDatabase database() {
        return database;
    }

    /** Reads all of it, and fails if any is damaged. */
    public void verify() {
        store.verify(database);
    }

    public boolean isNew() {
        return !database.hasRow("select 1 from scenario union all select 1 from inbox limit 1");
    }

    public LockedScenario lock(String scenario) {
        return lock(scenario, WRITER_PATIENCE);
    }

    /** @throws ScenarioBusyException if the scenario has another writer, in this process or another, for longer than the patience */
    public LockedScenario lock(String scenario, Duration patience) {
        LedgerStore.Lock lock = LedgerDatabase.await(() -> store.tryLock(scenario), patience)
                .orElseThrow(() -> new ScenarioBusyException(scenario));
        return new LockedScenario(database, scenario, lock);
    }

    public LedgerStore.Lock serviceLock() {
        return LedgerDatabase.await(() -> store.tryServiceLock(false), WRITER_PATIENCE)
                .orElseThrow(() -> new LedgerException("storage.project-being-served-already"));
    }

    public RunHistoryReader history() {
        return new RunHistoryReader(database, this::hasWriter);
    }

    private boolean hasWriter(String scenario) {
        Optional<LedgerStore.Lock> lock = store.tryLock(scenario);
        lock.ifPresent(LedgerStore.Lock::release);
        return lock.isEmpty();
    }

    public UnresolvedTargetProblems outstanding(String scenario) {
        List<Message> orphanedCalls = deliveries().orphanedCalls(scenario);
        return database.read(handle -> UnresolvedTargetProblems.read(handle, scenario, orphanedCalls));
    }

    public ScenarioNameStore names() {
        return new ScenarioNameStore(this);
    }

    public RestoreCatchUpStore restored() {
        return new RestoreCatchUpStore(database);
    }

    public DeadLetterStore deadLetters() {
        return new DeadLetterStore(database);
    }

    public DeadLetterCauses causes() {
        return new DeadLetterCauses(database);
    }

    public HourlyCounts hourlyCounts() {
        return new HourlyCounts(database);
    }

    public DeliveredRecords deliveries() {
        return new DeliveredRecords(database);
    }

    /** @param name of a scenario, or of its parts */
    public KnownRecords records(String name) {
        return new KnownRecords(database, name);
    }

    /** @param name of a scenario, or of its parts */
    public RecordListReader recordList(String name) {
        return new RecordListReader(database, name);
    }

    public PartMembership membership(String scenario) {
        return new PartMembership(database, scenario);
    }

    public RecordSearch search() {
        return new RecordSearch(database);
    }

    public UserStore users() {
        return new UserStore(database);
    }

    public ActionLog actions() {
        return new ActionLog(database);
    }

    public FindingStore findings() {
        return new FindingStore(database);
    }

    public RecheckStore rechecks() {
        return new RecheckStore(database);
    }

    public PromotionStore promotions() {
        return new PromotionStore(database);
    }

    public Inbox inbox() {
        return new Inbox(database);
    }

    public WebhookCallLog hookCalls() {
        return new WebhookCallLog(database);
    }

    public ScheduleStore ticks() {
        return new ScheduleStore(database);
    }

    public DependentReplayScheduler dependentLetters() {
        return new DependentReplayScheduler(database);
    }

    public NodeLease lease(String name) {
        return new NodeLease(database, name);
    }

    public AlertStore incidents() {
        return new AlertStore(database);
    }

    public HistoryRetention retention() {
        return new HistoryRetention(database);
    }

    /** Random, and the same for as long as the ledger lives. */
    public String id() {
        return database.one(String.class, "select id from identity");
    }

    public LoginStore logins() {
        return new LoginStore(database);
    }

    public RateLimitStore calls() {
        return new RateLimitStore(database);
    }

    @Override
    public void close() {
        store.close();
    }
}
