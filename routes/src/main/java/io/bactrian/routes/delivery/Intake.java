package io.bactrian.routes.delivery;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The pipeline of records that are each sent as one. */
public final class Intake implements Door {
    private final Desk desk;
    private final Mapper mapper;
    private final Register register;

    Intake(Desk desk, Predicate<Parcel> hasOtherResult) {
        this.desk = desk;
        this.mapper = Mapper.of(desk);
        this.register = new Register(desk, mapper, hasOtherResult);
    }

    @Override
    public List<Mapped> map(List<Arrival> page, Register.Place place) {
        return register.identify(mapper.map(page, desk.scheduled()), place);
    }

    @Override
    public List<Parcel> deduplicate(List<Mapped> page) {
        return register.deduplicate(page);
    }

    @Override
    public boolean endRound() {
        desk.log().flush();
        return false;
    }

    @Override
    public Optional<String> sharedKey() {
        return register.sharedKey();
    }

    @Override
    public List<Mapper> mappers() {
        return List.of(mapper);
    }
}
