package io.bactrian.ledger;

import io.bactrian.transforms.message.Message;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What must outlive a crash. Anyone may read it; a scenario is changed only through its {@link Writer}. */
public final class Ledger implements AutoCloseable {
    /** Long enough to outlast a status command's glance at the lock. */
    private static final Duration WRITER_PATIENCE = Duration.ofMillis(500);

    private final Store store;
    private final Database database;

    private Ledger(Store store) {
        this.store = store;
        this.database = new Database(store);
    }

    /** Opens the embedded ledger in a folder, making both if need be. */
    public static Ledger open(Path folder) {
        return open(new EmbeddedStore(folder));
    }

    public static Ledger open(Store store) {
        Ledger ledger = new Ledger(store);
        try {
            store.prepare(ledger.database);
            return ledger;
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    Database database() {
        return database;
    }

    /** Reads all of it, and fails if any is damaged. */
    public void verify() {
        store.verify(database);
    }

    public boolean isNew() {
        return database.read(handle -> handle.select("select 1 from scenario union all select 1 from inbox limit 1")
                .mapTo(Integer.class)
                .findOne()
                .isEmpty());
    }

    public Writer writer(String scenario) {
        return writer(scenario, WRITER_PATIENCE);
    }

    /** @throws ScenarioBusy if the scenario has another writer, in this process or another, for longer than the patience */
    public Writer writer(String scenario, Duration patience) {
        return new Writer(
                database,
                scenario,
                Database.await(() -> store.tryLock(scenario), patience).orElseThrow(() -> new ScenarioBusy(scenario)));
    }

    public Store.Lock serviceLock() {
        return Database.await(() -> store.tryServiceLock(false), WRITER_PATIENCE)
                .orElseThrow(() -> new LedgerException(Message.of("storage.project-being-served-already")));
    }

    public History history() {
        return new History(database, this::hasWriter);
    }

    private boolean hasWriter(String scenario) {
        Optional<Store.Lock> lock = store.tryLock(scenario);
        lock.ifPresent(Store.Lock::release);
        return lock.isEmpty();
    }

    public Outstanding outstanding(String scenario) {
        List<Message> stranded = deliveries().stranded(scenario);
        return database.read(handle -> Outstanding.read(handle, scenario, stranded));
    }

    public ScenarioNames names() {
        return new ScenarioNames(this);
    }

    public Restored restored() {
        return new Restored(database);
    }

    public DeadLetters deadLetters() {
        return new DeadLetters(database);
    }

    public Causes causes() {
        return new Causes(database);
    }

    public Tallies tallies() {
        return new Tallies(database);
    }

    public Deliveries deliveries() {
        return new Deliveries(database);
    }

    public Inbox inbox() {
        return new Inbox(database);
    }

    public HookCalls hookCalls() {
        return new HookCalls(database);
    }

    public Ticks ticks() {
        return new Ticks(database);
    }

    public Followers followers() {
        return new Followers(database);
    }

    public Lease lease(String name) {
        return new Lease(database, name);
    }

    public Incidents incidents() {
        return new Incidents(database);
    }

    public Retention retention() {
        return new Retention(database);
    }

    /** Random, and the same for as long as the ledger lives. */
    public String id() {
        return database.read(handle ->
                handle.select("select id from identity").mapTo(String.class).one());
    }

    public CallLog calls() {
        return new CallLog(database);
    }

    @Override
    public void close() {
        store.close();
    }
}
