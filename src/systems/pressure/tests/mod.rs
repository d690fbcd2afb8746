mod jets;
mod pipes;
mod vessels;
