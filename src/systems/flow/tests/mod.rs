mod bulk;
mod surfaces;
