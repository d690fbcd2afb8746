mod costs;
mod falling;
mod floating;
