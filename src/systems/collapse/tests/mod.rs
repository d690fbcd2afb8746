mod falling;
mod floating;
