package dev.heddle.engine.flit.router;

/** Gives heads their places in their switch's store for packets set aside. */
public interface StoreAdmission {
    /** Returns whether the head has a place. If not, it gets the store's port as its candidate when it is given one. */
    boolean request(int switchId, int packet);

    /** The head needs no place any more, if it ever did. */
    void withdraw(int switchId, int packet);
}
