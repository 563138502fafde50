package io.bactrian.sandbox.kingdee;

import java.util.ArrayList;
import java.util.List;
import java.util.ListIterator;

/** Trouble that awaits particular records, known by their number in any form or organisation. */
final class RecordFaultPlan {
    private final List<Lock> locks = new ArrayList<>();
    private final List<Rejection> rejections = new ArrayList<>();
    private final List<String> throwing = new ArrayList<>();

    private record Lock(Operation operation, String number, int times, int code) {}

    private record Rejection(Operation operation, String number, String message) {}

    void lock(Operation operation, String number, int times, int code) {
        locks.add(new Lock(operation, number, times, code));
    }

    void reject(Operation operation, String number, String message) {
        rejections.add(new Rejection(operation, number, message));
    }

    void throwOn(String number) {
        throwing.add(number);
    }

    void allow(String number) {
        rejections.removeIf(rejection -> Collation.sameText(rejection.number(), number));
        throwing.removeIf(listed -> Collation.sameText(listed, number));
    }

    void clearAllButRejections() {
        locks.clear();
        throwing.clear();
    }

    /** Refuses a whole save that holds this number. The message is invented. */
    void checkRequest(String number) {
        if (throwing.stream().anyMatch(listed -> Collation.sameText(listed, number))) {
            throw new Refusal(MessageCode.EXCEPTION, "未将对象引用设置到对象的实例。");
        }
    }

    /** Refuses this record alone. Of the lock's message, all before 冲突 is invented. */
    void checkRecord(Operation operation, String number) {
        for (ListIterator<Lock> each = locks.listIterator(); each.hasNext(); ) {
            Lock lock = each.next();
            if (lock.operation() == operation && lock.times() > 0 && Collation.sameText(lock.number(), number)) {
                each.set(new Lock(operation, lock.number(), lock.times() - 1, lock.code()));
                throw new Refusal(lock.code(), "“" + number + "”正由其他用户修改，与当前操作冲突，请稍候再使用。");
            }
        }
        for (Rejection rejection : rejections) {
            if (rejection.operation() == operation && Collation.sameText(rejection.number(), number)) {
                throw new Refusal(MessageCode.VALIDATION, rejection.message());
            }
        }
    }
}
