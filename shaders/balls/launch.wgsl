// Adds balls to the end of the list, as far as there is room.

#import balls/calls
#import balls/ledger

@resource var<storage, read> launched: array<StoredBall>;

fn append_balls(id: u32) {
    if id < arrayLength(&launched) && ledger.count + id < MAX_BALLS {
        balls[ledger.start + ledger.count + id] = launched[id];
    }
}

fn count_appended(item: u32) {
    ledger.count = min(ledger.count + arrayLength(&launched), MAX_BALLS);
    size_calls(ledger.count, 0u);
}
